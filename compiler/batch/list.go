package batch

import (
	"fmt"
	"path"
	"strings"

	"github.com/hlslc/hlslc/compiler/flags"
	"github.com/hlslc/hlslc/frontend/source"
)

// ReadList reads a file with one command line on each line, which may start
// with hlslc or dxc. Paths in it mean what they would to hlslc.
func ReadList(name, contents string) ([]Target, error) {
	var targets []Target
	for i, line := range strings.Split(source.Decode(contents), "\n") {
		origin := fmt.Sprintf("%s:%d", name, i+1)
		args, err := flags.Split(line)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", origin, err)
		}
		if len(args) == 0 {
			continue
		}
		program := strings.TrimSuffix(path.Base(strings.ToLower(slashed(args[0]))), ".exe")
		if program == "hlslc" || program == "dxc" {
			args = args[1:]
		}
		targets = append(targets, Target{Origin: origin, Commands: [][]string{args}})
	}
	return targets, nil
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }
