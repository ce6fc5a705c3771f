package scrub

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/scarp3d/scarp/internal/weburl"
)

var (
	noticeWords = regexp.MustCompile(`(?i)copyright|©|\(c\)|\blicen[cs](e|ing)|all rights reserved|public domain|creative ?commons|\bCC[- ]?(BY|0)\b`)
	// Sentences of the MIT, BSD, ISC, Apache and GNU notices. Each may be wrapped over several lines.
	licenceSentence = regexp.MustCompile(`(?i)permission (is hereby granted|to use)|above copyright notice|software is provided|in no event|` +
		`redistributions? (and use|of source|in binary)|neither the name|licensed under the apache|obtain a copy|unless required by|see the licen[cs]e|` +
		`is free software|distributed in the hope|should have received a copy`)
	// A Creative Commons attribution licence requires that the author be named.
	attribution = regexp.MustCompile(`(?i)\bCC[- ]?BY\b|licenses/by`)
	authorLine  = regexp.MustCompile(`(?i)^(author|creator|artist)s?\b`)
	// An absolute path, with any further words that hold a separator, since folders have spaces in their names.
	absolutePath = regexp.MustCompile(`(^|[\s"'(=<,;]|\w:\s)(~?/|[A-Za-z]:[\\/]|\\\\|file:/)\S+( +\S*[\\/]\S*)*`)
)

// Notices returns the lines that state a copyright or a licence, out of all the lines of a file's comments.
// It goes line by line, because a notice often shares a comment with private notes.
func Notices(comments []string) (notices []string) {
	const wrapped = 50 // the fewest characters in a line that was wrapped
	credited := slices.ContainsFunc(comments, attribution.MatchString)
	continues := false
	for _, line := range comments {
		line = strings.TrimSpace(line)
		inLicence := continues || licenceSentence.MatchString(line)
		if inLicence || noticeWords.MatchString(withoutPaths(line)) || credited && authorLine.MatchString(line) {
			notices = addNotice(notices, line)
		}
		continues = inLicence && len(line) >= wrapped && !strings.HasSuffix(line, ".")
	}
	return notices
}

func withoutPaths(text string) string {
	return absolutePath.ReplaceAllString(weburl.RedactText(text), "$1...")
}

// addNotice adds each new line of a text that is known to be a notice.
func addNotice(notices []string, text string) []string {
	const most = 500 // lines
	for _, line := range splitLines(text) {
		if line = strings.TrimSpace(withoutPaths(line)); line != "" && len(notices) < most && !slices.Contains(notices, line) {
			notices = append(notices, line)
		}
	}
	return notices
}

// splitLines splits at anything that could end a comment in some format. Bytes that are not UTF-8 are taken as Latin-1.
func splitLines(text string) []string {
	if strings.ToValidUTF8(text, "") != text {
		text = fromLatin1([]byte(text))
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) })
}

func fromLatin1(data []byte) string {
	runes := make([]rune, len(data))
	for i, b := range data {
		runes[i] = rune(b)
	}
	return string(runes)
}

// addField adds the notices in a named piece of metadata: all of it if the name says that it is one.
func addField(notices []string, name, value string) []string {
	if noticeWords.MatchString(name) || strings.EqualFold(name, "rights") {
		return addNotice(notices, value)
	}
	return addNotice(notices, strings.Join(Notices(splitLines(value)), "\n"))
}

// asComments returns notices as lines that start with a comment marker.
func asComments(marker string, notices []string) (text []byte) {
	for _, line := range notices {
		text = append(text, marker+" "+line+"\n"...)
	}
	return text
}
