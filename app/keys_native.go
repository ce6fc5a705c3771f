//go:build !js

package app

import (
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"
)

var keyNames = map[glfw.Key]Key{
	glfw.KeyEscape: "Escape", glfw.KeyTab: "Tab", glfw.KeySpace: "Space", glfw.KeyEnter: "Enter", glfw.KeyKPEnter: "NumpadEnter",
	glfw.KeyBackspace: "Backspace", glfw.KeyInsert: "Insert", glfw.KeyDelete: "Delete",
	glfw.KeyHome: "Home", glfw.KeyEnd: "End", glfw.KeyPageUp: "PageUp", glfw.KeyPageDown: "PageDown",
	glfw.KeyUp: "ArrowUp", glfw.KeyDown: "ArrowDown", glfw.KeyLeft: "ArrowLeft", glfw.KeyRight: "ArrowRight",
	glfw.KeyLeftShift: "ShiftLeft", glfw.KeyRightShift: "ShiftRight",
	glfw.KeyLeftControl: "ControlLeft", glfw.KeyRightControl: "ControlRight",
	glfw.KeyLeftAlt: "AltLeft", glfw.KeyRightAlt: "AltRight", glfw.KeyLeftSuper: "MetaLeft", glfw.KeyRightSuper: "MetaRight",
	glfw.KeyMinus: "Minus", glfw.KeyEqual: "Equal", glfw.KeyLeftBracket: "BracketLeft", glfw.KeyRightBracket: "BracketRight",
	glfw.KeyComma: "Comma", glfw.KeyPeriod: "Period", glfw.KeySlash: "Slash", glfw.KeyBackslash: "Backslash",
	glfw.KeySemicolon: "Semicolon", glfw.KeyApostrophe: "Quote", glfw.KeyGraveAccent: "Backquote",
}

// keyName returns the browser's name for a key, or "".
func keyName(key glfw.Key) Key {
	switch {
	case glfw.KeyA <= key && key <= glfw.KeyZ:
		return Key(fmt.Sprintf("Key%c", 'A'+rune(key-glfw.KeyA)))
	case glfw.Key0 <= key && key <= glfw.Key9:
		return Key(fmt.Sprintf("Digit%d", key-glfw.Key0))
	case glfw.KeyF1 <= key && key <= glfw.KeyF12:
		return Key(fmt.Sprintf("F%d", key-glfw.KeyF1+1))
	}
	return keyNames[key]
}

// letterOf returns the lower-case Latin letter on a key, or "" if it has none.
// For a layout in another script, it returns the letter that the US layout has there.
func letterOf(key glfw.Key, code int) string {
	if key == glfw.KeyUnknown {
		return ""
	}
	name := glfw.GetKeyName(key, code)
	switch {
	case len(name) == 1 && 'a' <= name[0] && name[0] <= 'z':
		return name
	case len(name) != 1 && glfw.KeyA <= key && key <= glfw.KeyZ:
		return string('a' + rune(key-glfw.KeyA))
	}
	return ""
}
