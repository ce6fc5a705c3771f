// Demo is Scarp's interactive viewer. It builds for the desktop, and as WebAssembly for the page in web/.
package main
