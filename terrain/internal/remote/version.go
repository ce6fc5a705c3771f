package remote

import (
	"cmp"
	"errors"
	"strings"
	"time"
)

var errChanged = permanentError{errors.New("the file has changed on the server")}

// version holds a response's validators (RFC 9110, section 8.8), which identify the version of the file.
type version struct {
	tag      string // the ETag without its W/, or empty
	weak     bool
	modified time.Time // or zero
}

func versionOf(header func(string) string) (v version) {
	v.tag, v.weak = strings.CutPrefix(header("ETag"), "W/")
	v.modified = parseDate(header("Last-Modified"))
	return v
}

// matches reports whether two responses for a file of the same size come from the same version. Equal strong ETags prove it.
// Unequal ETags prove nothing, because mirrors generate their own and proxies weaken them, so Last-Modified decides if both have
// it.
func (v version) matches(other version) bool {
	switch tagged := v.tag != "" && other.tag != ""; {
	case tagged && v.tag == other.tag && !v.weak && !other.weak:
		return true
	case !v.modified.IsZero() && !other.modified.IsZero():
		return v.modified.Equal(other.modified)
	default:
		return !tagged || v.tag == other.tag
	}
}

// checkVersion refuses a response that is from another version of the file than the earlier ones.
func (f *File) checkVersion(v version) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if !f.version.matches(v) {
		return errChanged
	}
	if f.version.tag == "" {
		f.version.tag, f.version.weak = v.tag, v.weak
	}
	f.version.modified = cmp.Or(f.version.modified, v.modified)
	return nil
}

// parseDate reads the three forms of an HTTP date (RFC 9110, section 5.6.7), and returns zero for anything else. It duplicates
// http.ParseTime, because package net/http is too large for the WebAssembly build.
func parseDate(text string) time.Time {
	for _, layout := range []string{time.RFC1123, time.RFC850, time.ANSIC} {
		if date, err := time.Parse(layout, text); err == nil {
			return date
		}
	}
	return time.Time{}
}
