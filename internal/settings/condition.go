package settings

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// whenTag is the text of a `when` tag, with the key prefix of the struct whose field has it.
// It is parsed only when it is evaluated, since most users of [Of] never evaluate it.
type whenTag struct{ scope, text string }

// term is one comparison or fact in a `when` tag.
type term struct {
	negated bool
	fact    string // without its $; empty for a comparison
	key     string // the full key of the setting that is compared
	values  string // separated by commas
}

func parseTerm(scope, text string) term {
	text = strings.TrimSpace(text)
	if fact, ok := strings.CutPrefix(strings.TrimPrefix(text, "!"), "$"); ok {
		return term{fact: fact, negated: text[0] == '!'}
	}
	key, values, _ := strings.Cut(text, "=")
	key, negated := strings.CutSuffix(key, "!")
	return term{negated: negated, key: scope + key, values: values}
}

// alternatives yields the terms of each operand of ||.
func (w whenTag) alternatives() iter.Seq[[]term] {
	return func(yield func([]term) bool) {
		for alternative := range strings.SplitSeq(w.text, "||") {
			var terms []term
			for text := range strings.SplitSeq(alternative, "&&") {
				terms = append(terms, parseTerm(w.scope, text))
			}
			if !yield(terms) {
				return
			}
		}
	}
}

// State is what a `when` tag is evaluated against.
type State interface {
	// Value returns the value in force of the setting with a full key, as [Setting.Set] takes it.
	Value(key string) string
	// Fact reports whether a named fact is true.
	Fact(name string) bool
}

func (t term) isTrue(state State) bool {
	if t.fact != "" {
		return state.Fact(t.fact) != t.negated
	}
	return slices.Contains(strings.Split(t.values, ","), state.Value(t.key)) != t.negated
}

func (w whenTag) isTrue(state State) bool {
	for terms := range w.alternatives() {
		if !slices.ContainsFunc(terms, func(t term) bool { return !t.isTrue(state) }) {
			return true
		}
	}
	return false
}

// Applies reports whether the `when` tags of a setting and of the groups around it are all true.
// It is no method because package scenefile exports [Description].
func Applies(d Description, state State) bool {
	return !slices.ContainsFunc(d.when, func(w whenTag) bool { return !w.isTrue(state) })
}

// Requires reports whether the setting can apply only while a term is true, such as "$sky_image" or "fog.density!=0".
// A comparison has the full key.
func (s Setting) Requires(text string) bool {
	wanted := parseTerm("", text)
	return slices.ContainsFunc(s.when, func(w whenTag) bool {
		for terms := range w.alternatives() {
			if !slices.Contains(terms, wanted) {
				return false
			}
		}
		return true
	})
}

// CheckConditions returns an error for each `when` tag in a list that names a fact that is not among facts,
// a setting that is not in the list, or a value that the setting never has.
func CheckConditions(list []Description, facts []string) error {
	var errs []error
	for _, d := range list {
		for _, w := range d.when {
			for terms := range w.alternatives() {
				for _, t := range terms {
					if err := t.check(list, facts); err != nil {
						errs = append(errs, fmt.Errorf("%s: when:%q: %w", d.Key, w.text, err))
					}
				}
			}
		}
	}
	return errors.Join(errs...)
}

func (t term) check(list []Description, facts []string) error {
	if t.fact != "" {
		if !slices.Contains(facts, t.fact) {
			return fmt.Errorf("there is no fact $%s", t.fact)
		}
		return nil
	}
	i := slices.IndexFunc(list, func(d Description) bool { return d.Key == t.key })
	if i < 0 {
		return fmt.Errorf("there is no setting %q", t.key)
	}
	for value := range strings.SplitSeq(t.values, ",") {
		if !list[i].canBe(value) {
			return fmt.Errorf("%s is never %q", t.key, value)
		}
	}
	return nil
}
