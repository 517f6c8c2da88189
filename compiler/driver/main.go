package driver

import (
	"context"
	"io"
	"io/fs"
	"os"
	"runtime/debug"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/compiler/flags"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
)

// Main is the hlslc command. It returns the exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cmd, err := flags.Parse(args)
	if err == nil {
		var exit int
		if exit, err = serve(cmd, stdin, stdout, stderr); err == nil {
			return exit
		}
	}
	_, _ = io.WriteString(stderr, errorText(err, diag.Clang))
	return status(err)
}

func serve(cmd *flags.Command, stdin io.Reader, stdout, stderr io.Writer) (int, error) {
	var err error
	switch {
	case cmd.Help:
		_, err = io.WriteString(stdout, flags.Help())
		return StatusOK, err
	case cmd.ShowVersion:
		_, err = io.WriteString(stdout, "hlslc "+Version()+"\n")
		return StatusOK, err
	case cmd.File == flags.Standard:
		cmd.File = stdinName
		if cmd.Source, err = io.ReadAll(io.LimitReader(stdin, preprocess.MaxFileSize+1)); err != nil {
			return 0, err
		}
	}
	if cmd.Color == nil && cmd.Files.Message == "" {
		cmd.Color = new(WantsColor(stderr))
	}
	outcome := Execute(context.Background(), compiler.New(nil), cmd)
	if outcome.Messages != "" {
		_, _ = io.WriteString(stderr, outcome.Messages)
	}
	return outcome.Status, outcome.Write(stdout)
}

const stdinName = "<stdin>"

// WantsColor reports whether messages to w should be in colour.
func WantsColor(w io.Writer) bool { return os.Getenv("NO_COLOR") == "" && IsTerminal(w) }

// IsTerminal reports whether w is a terminal that takes ANSI escapes.
func IsTerminal(w io.Writer) bool {
	f, isFile := w.(*os.File)
	// Windows Terminal sets its own variable in place of TERM.
	if term := os.Getenv("TERM") + os.Getenv("WT_SESSION"); !isFile || term == "" || term == "dumb" {
		return false
	}
	info, err := f.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}

// version is set by the release script.
var version string

// Version returns the release's number, or else what the Go tool knows of the build.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
