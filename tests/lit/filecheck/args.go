package filecheck

import (
	"errors"
	"fmt"
	"strings"
)

// Command is a FileCheck command line.
type Command struct {
	Options
	CheckFile string
	// InputFile is empty for standard input.
	InputFile string
}

// ParseArgs reads FileCheck's arguments.
func ParseArgs(args []string) (Command, error) {
	c := Command{Options: Options{Variables: map[string]string{}}}
	switches := map[string]*bool{
		"match-full-lines": &c.MatchFullLines, "strict-whitespace": &c.StrictWhitespace,
		"allow-empty": &c.AllowEmpty, "allow-unused-prefixes": &c.AllowUnusedPrefixes,
	}
	for i := 0; i < len(args); i++ {
		name, value, joined := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		switch {
		case !strings.HasPrefix(args[i], "-") && c.CheckFile == "":
			c.CheckFile = args[i]
			continue
		case strings.HasPrefix(args[i], "-D"):
			c.Variables[name[1:]] = value
			continue
		case switches[name] != nil:
			*switches[name] = true
			continue
		}
		arg := args[i]
		if !joined && i+1 < len(args) {
			i++
			value = args[i]
		}
		switch name {
		case "check-prefix", "check-prefixes":
			c.Prefixes = append(c.Prefixes, strings.Split(value, ",")...)
		case "input-file":
			c.InputFile = value
		case "implicit-check-not":
			c.ImplicitNot = append(c.ImplicitNot, value)
		default:
			return c, fmt.Errorf("unknown argument %s", arg)
		}
	}
	if c.CheckFile == "" {
		return c, errors.New("no check file is named")
	}
	return c, nil
}
