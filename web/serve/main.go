//go:build !js

// Serve serves a folder to this machine only. Browsers offer WebGPU to localhost without HTTPS.
package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
)

func main() {
	dir := flag.String("dir", "build/web", "the `folder` to serve")
	port := flag.Uint("port", 8080, "the port; 0 picks a free one")
	flag.Parse()
	fmt.Fprintln(os.Stderr, "serve:", serve(*dir, *port))
	os.Exit(1)
}

func serve(dir string, port uint) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return err
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	files := http.FileServerFS(root.FS())
	return http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache") // a reload picks up a new build
		files.ServeHTTP(w, r)
	}))
}
