package remote

import (
	"cmp"
	"errors"
	"strings"
	"time"
)

var errChanged = final{errors.New("the file has changed on the server")}

// version is what a response says of which version of the file it is from: its validators (RFC 9110, section 8.8).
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

// matches reports whether two responses for a file of the same size may be joined. Equal strong ETags prove that they may.
// Unequal ones prove nothing, since mirrors each make their own and proxies weaken them, so the date decides where there is one.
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

// parseDate reads the three forms of an HTTP date (RFC 9110, section 5.6.7), and gives zero for anything else.
// Package net/http has this too, but is too large for a page.
func parseDate(text string) time.Time {
	for _, layout := range []string{time.RFC1123, time.RFC850, time.ANSIC} {
		if date, err := time.Parse(layout, text); err == nil {
			return date
		}
	}
	return time.Time{}
}
