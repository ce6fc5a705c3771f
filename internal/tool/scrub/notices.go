package scrub

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/scarp3d/scarp/internal/fetch/weburl"
)

var (
	// Words that mark a notice. "(c)" and "licence" need context: they also occur in "length(c)" and "licence key".
	noticeWords = regexp.MustCompile(`(?i)copyright|©|all rights reserved|public domain|creative ?commons|\bCC[- ]?(BY|0)\b|` +
		`(^|[\s,;])\(c\) *((?-i:[\p{Lu}\d])|\S+$)|^(credits?|attribution) *:|this work is based on|spdx-|` +
		`licen[cs](e|ing)( *[:=]|d under)|^licen[cs]e \S+$|\b(under|see)( \S+){0,5} licen[cs]e|` +
		`\b(mit|bsd|apache|[al]?gpl|mpl|isc|zlib|odbl|public|open|data|government|standard)[ -]licen[cs]e|\bunlicense\b`)
	// The name of a field that holds a notice, such as TIFFTAG_COPYRIGHT, dc:rights or license_url.
	noticeField = regexp.MustCompile(`(?i)(copyright|(^|\PL)rights|licen[cs](e|ing))[_ -]?(notice|holder|owner|name|text|type|ur[il])?$`)
	// Sentences of the MIT, BSD, ISC, Apache, Mozilla and GNU notices. Each may be wrapped over several lines.
	licenceSentence = regexp.MustCompile(`(?i)permission (is hereby granted|to use)|above copyright notice|software is provided|in no event|` +
		`redistributions? (and use|of source|in binary)|neither the name|licensed under the apache|obtain a copy|unless required by|see the licen[cs]e|` +
		`source code form is subject|is free software|distributed in the hope|should have received a copy`)
	// A notice that leaves its holder for the next line.
	withoutHolder = regexp.MustCompile(`(?i)^(copyright|©|\(c\))( by|\(c\)|\PL)*$`)
	// A Creative Commons attribution licence requires that the author be named.
	attribution = regexp.MustCompile(`(?i)\bCC[- ]?BY\b|licenses/by|commons attribution`)
	authorLine  = regexp.MustCompile(`(?i)^((author|creator|artist)s?|((made|created|modell?ed|scanned) )?by)\b`)
	// A path from outside the file's folder, with any further words that hold a separator, since folders have spaces in their names.
	privatePath = regexp.MustCompile(`(^|[\s"'(=<,;]|\w:\s)(~?/|([A-Za-z]:|\.\.|%\w+%|\$\w+)[\\/]|\\\\|file:/)\S+( +\S*[\\/]\S*)*`)
)

// Notices returns the lines that state a copyright or a licence, out of all the lines of a file's comments.
// It goes line by line, because a notice often shares a comment with private notes. Paths and URLs' queries are cut from them.
func Notices(comments []string) (notices []string) {
	const minWrappedLength = 50 // characters; a shorter line is taken to end its sentence
	credited := slices.ContainsFunc(comments, attribution.MatchString)
	continues, holderFollows := false, false
	for _, line := range comments {
		line = privatePath.ReplaceAllString(weburl.RedactText(strings.TrimSpace(line)), "$1...")
		inLicence := continues || licenceSentence.MatchString(line)
		if inLicence || holderFollows || noticeWords.MatchString(line) || credited && authorLine.MatchString(line) {
			notices = addNotice(notices, line)
		}
		continues = inLicence && len(line) >= minWrappedLength && !strings.HasSuffix(line, ".")
		holderFollows = withoutHolder.MatchString(line)
	}
	return notices
}

// addNotice adds each new line of a text that is known to be a notice.
func addNotice(notices []string, text string) []string {
	const maxLines = 500 // lines
	for _, line := range splitLines(text) {
		line = strings.TrimSpace(line)
		if line != "" && len(notices) < maxLines && !slices.Contains(notices, line) {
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
	if noticeField.MatchString(name) {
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
