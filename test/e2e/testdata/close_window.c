// Sends the window whose number is given the message that a window manager sends for its close button (ICCCM 4.2.8.1).
#include <X11/Xlib.h>
#include <stdlib.h>

int main(int argc, char **argv) {
	Display *display = XOpenDisplay(NULL);
	if (!display || argc != 2) return 1;
	XEvent event = {.xclient = {
		.type = ClientMessage,
		.window = strtoul(argv[1], NULL, 10),
		.message_type = XInternAtom(display, "WM_PROTOCOLS", False),
		.format = 32,
		.data.l = {XInternAtom(display, "WM_DELETE_WINDOW", False), CurrentTime},
	}};
	XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
	return XCloseDisplay(display);
}
