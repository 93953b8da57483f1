package main

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"
)

// refuseRepeats makes every flag refuse a second value that differs from its first. Kong would keep the last.
func refuseRepeats(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if flag, is := node.(*kong.Flag); is {
			flag.Mapper = &oneValue{Mapper: flag.Mapper}
		}
		return next(nil)
	})
}

// oneValue reads one flag, and remembers whether it has read it before.
type oneValue struct {
	kong.Mapper
	given bool
}

// Decode implements kong.Mapper.
func (m *oneValue) Decode(ctx *kong.DecodeContext, target reflect.Value) error {
	first := target.Interface()
	if err := m.Mapper.Decode(ctx, target); err != nil {
		return err
	}
	if list, is := target.Interface().([]string); is {
		return contradiction(list)
	}
	if target.Addr().Equal(ctx.Value.Target.Addr()) { // only the flag's default is read straight into the command's field
		return nil
	}
	if m.given && target.Interface() != first {
		return givenTwice(first, target.Interface())
	}
	m.given = true
	return nil
}

// contradiction returns an error if a list of NAME[=VALUE] gives one name two values. A name alone means "on".
func contradiction(list []string) error {
	firsts := map[string]string{}
	plain := func(item string) string { return strings.TrimSuffix(strings.ToLower(item), "=on") }
	for _, item := range list {
		name, _, _ := strings.Cut(plain(item), "=")
		if first, given := firsts[name]; given && plain(first) != plain(item) {
			return givenTwice(first, item)
		}
		firsts[name] = item
	}
	return nil
}

func givenTwice(first, second any) error {
	return fmt.Errorf("given twice, as %q and as %q; keep one", fmt.Sprint(first), fmt.Sprint(second))
}
