// Package weburl keeps the secrets of a URL, which are its user name, password and query, out of messages and names.
package weburl

import (
	"net/url"
	"regexp"
	"strings"
)

// Is reports whether a name is a URL and not a file path.
func Is(name string) bool { return strings.Contains(name, "://") }

// Redact returns a URL with only its scheme, host and path. Any other name is returned as it is.
func Redact(name string) string {
	scheme, rest, isURL := strings.Cut(name, "://")
	if !isURL {
		return name
	}
	if address, err := url.Parse(name); err == nil && address.Host != "" {
		return address.Scheme + "://" + address.Host + address.EscapedPath()
	}
	// In a malformed URL, a password may hold any character: keep only what cannot be part of one, or of the query.
	start, end := strings.LastIndex(rest, "@")+1, strings.IndexAny(rest+"?", "?#")
	return scheme + "://" + rest[min(start, end):end]
}

// urlInText matches a URL up to a space or a quote, without the punctuation that a sentence puts after it.
var urlInText = regexp.MustCompile(`[A-Za-z][\w+.-]*://[^\s"]*[^\s":;,]`)

// RedactText redacts each URL in a message.
func RedactText(text string) string {
	return urlInText.ReplaceAllStringFunc(text, func(address string) string {
		if !strings.ContainsAny(address, "@?#") {
			return address
		}
		return Redact(address)
	})
}

// RedactError wraps an error so that its message has passed through [RedactText].
func RedactError(err error) error {
	if err == nil || RedactText(err.Error()) == err.Error() {
		return err
	}
	return redacted{err}
}

type redacted struct{ cause error }

func (r redacted) Error() string { return RedactText(r.cause.Error()) }
func (r redacted) Unwrap() error { return r.cause }
