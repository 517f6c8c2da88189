package driver

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/frontend/source"
)

// debugging reports whether HLSLC_DEBUG lists the word: stack, verify or dump.
func debugging(word string) bool { return strings.Contains(os.Getenv("HLSLC_DEBUG"), word) }

// trace sets the hooks that -ftime-report and HLSLC_DEBUG ask for, and returns
// what to call after the compile.
func (r *run) trace(opts *compiler.Options) (finish func()) {
	trace := &compiler.Trace{Verify: debugging("verify")}
	opts.Trace = trace
	if debugging("dump") {
		trace.IR = func(after, text string) { fmt.Fprintf(&r.messages, "; after %s\n%s\n", after, text) }
	}
	if !r.TimeReport {
		return func() {}
	}
	var names []string
	spent := map[string]time.Duration{}
	start := time.Now()
	last := start
	trace.Stage = func(name string) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		now := time.Now()
		spent[name], last = spent[name]+now.Sub(last), now
	}
	return func() {
		spent["total"] = last.Sub(start)
		for _, name := range append(names, "total") {
			fmt.Fprintf(&r.messages, "%10.3f ms %5.1f%%  %s\n",
				spent[name].Seconds()*1000, 100*float64(spent[name])/float64(max(spent["total"], 1)), name)
		}
	}
}

// includeTree lists each file that was entered, after a dot for each level of nesting.
func includeTree(sources *source.Set) string {
	var out strings.Builder
	for _, inclusion := range sources.Inclusions() {
		if !inclusion.From.IsValid() {
			continue
		}
		for from := inclusion.From; from.IsValid(); from = sources.Inclusion(from).From {
			out.WriteByte('.')
		}
		out.WriteString(" " + inclusion.File.Name + "\n")
	}
	return out.String()
}
