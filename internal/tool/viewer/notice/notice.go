// Package notice holds the one error or message that the viewer shows over its picture.
package notice

import "github.com/scarp3d/scarp/internal/fetch/weburl"

// Board shows an error or a message until it is replaced or dismissed. The zero value shows nothing.
type Board struct{ failure, message string }

// Fail shows an error, without the secrets of any URL in it.
func (b *Board) Fail(err error) { *b = Board{failure: weburl.RedactText(err.Error())} }

// Tell shows a message.
func (b *Board) Tell(message string) { *b = Board{message: message} }

// Dismiss removes the error or the message.
func (b *Board) Dismiss() { *b = Board{} }

// Failure returns the text of the error that is shown, if any.
func (b *Board) Failure() string { return b.failure }

// Message returns the message that is shown, if any.
func (b *Board) Message() string { return b.message }
