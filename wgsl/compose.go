package wgsl

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// origin is where a line of a composed shader came from.
type origin struct {
	path string
	line int
}

// composition is a shader's text while its modules are joined, with a map back to their lines.
type composition struct {
	program  Program
	text     strings.Builder
	origins  []origin        // one for each line of text
	included map[string]bool // by module name
}

// compose declares the constants, and then includes each import.
func (p Program) compose() (*composition, error) {
	if len(p.Imports) == 0 {
		return nil, errors.New("a shader program needs at least one module")
	}
	c := &composition{program: p, included: map[string]bool{}}
	for i, name := range slices.Sorted(maps.Keys(p.Constants)) {
		var declaration string
		switch value := p.Constants[name].(type) {
		case bool:
			declaration = fmt.Sprintf("bool = %t", value)
		case int:
			declaration = fmt.Sprintf("u32 = %du", value)
		case float64:
			declaration = "f32 = " + strconv.FormatFloat(value, 'e', -1, 32)
		default:
			return nil, fmt.Errorf("shader constant %s is a %T, not a bool, int or float64", name, value)
		}
		c.add("const "+name+": "+declaration+";", origin{"constants", i + 1})
	}
	for i, name := range p.Imports {
		if err := c.include(name, origin{"imports", i + 1}); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *composition) add(line string, from origin) {
	c.text.WriteString(line)
	c.text.WriteByte('\n')
	c.origins = append(c.origins, from)
}

func (c *composition) find(name string) (File, bool) {
	if file, ok := c.program.Files[name]; ok {
		return file, true
	}
	text, err := builtin.ReadFile(name + ".wgsl")
	return File{"wgsl/" + name + ".wgsl", string(text)}, err == nil
}

// include appends a module, unless it is there already. Each #import line is replaced by its module in the same way.
func (c *composition) include(name string, importer origin) error {
	if c.included[name] {
		return nil
	}
	c.included[name] = true
	file, ok := c.find(name)
	if !ok {
		return importer.errorf("there is no module %q", name)
	}
	var conditions []bool // of the enclosing #if blocks, outermost first
	here := origin{path: file.Path}
	for line := range strings.Lines(file.Text) {
		here.line++
		line = strings.TrimRight(line, "\r\n")
		active := !slices.Contains(conditions, false)
		words := strings.Fields(line)
		switch {
		case len(words) == 0 || words[0][0] != '#':
			if active {
				c.add(line, here)
			}
		case words[0] == "#import" && len(words) == 2:
			if !active {
				continue
			}
			if err := c.include(words[1], here); err != nil {
				return err
			}
		case words[0] == "#if" && len(words) == 2:
			flag, negated := strings.CutPrefix(words[1], "!")
			value, isBool := c.program.Constants[flag].(bool)
			if !isBool && active {
				return here.errorf("#if needs a bool constant named %s", flag)
			}
			conditions = append(conditions, value != negated)
		case words[0] == "#else" && len(conditions) > 0:
			conditions[len(conditions)-1] = !conditions[len(conditions)-1]
		case words[0] == "#endif" && len(conditions) > 0:
			conditions = conditions[:len(conditions)-1]
		default:
			return here.errorf("%q is not a directive that can stand here", strings.TrimSpace(line))
		}
	}
	if len(conditions) > 0 {
		return here.errorf("an #if has no #endif")
	}
	return nil
}

func (o origin) errorf(format string, args ...any) error {
	return &Error{o.path, o.line, fmt.Sprintf(format, args...)}
}
