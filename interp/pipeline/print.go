package pipeline

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// wrapColumn is where LLVM's YAML writer breaks a list; FileCheck patterns depend on it.
const wrapColumn = 70

// Print writes the buffers as YAML, laid out as the offloader does.
func (p *Pipeline) Print(out io.Writer) error {
	w := bufio.NewWriter(out)
	fmt.Fprintln(w, "---\nBuffers:")
	for _, b := range p.Buffers {
		b.print(w)
	}
	fmt.Fprintln(w, "...")
	return w.Flush()
}

func (b *Buffer) print(w *bufio.Writer) {
	key := func(name string) string { return fmt.Sprintf("    %-17s", name+":") }
	fmt.Fprintf(w, "  - %-17s%s\n%s%v\n", "Name:", quoted(b.Name), key("Format"), b.Format)
	optional := func(name string, value, standard uint32) {
		if value != standard {
			fmt.Fprintf(w, "%s%d\n", key(name), value)
		}
	}
	optional("Channels", uint32(b.Channels), 1)
	optional("Stride", uint32(b.Stride), 0)
	optional("ArraySize", b.ArraySize, 1)
	if len(b.Counters) == 1 {
		fmt.Fprintf(w, "%s%d\n", key("Counter"), b.Counters[0])
	} else if len(b.Counters) > 1 {
		printList(w, key("Counters"), b.Counters, func(n uint32) string { return fmt.Sprint(n) })
	}
	prefix := key("Data")
	if len(b.Data) > 1 {
		fmt.Fprintln(w, "    Data:")
		prefix = "      - "
	}
	for _, data := range b.Data {
		printList(w, prefix, b.Format.decode(data), b.Format.format)
	}
	e := b.Extent
	fmt.Fprintf(w, "    OutputProps:\n  %s%d\n  %s%d\n  %s%d\n", key("Height"), e.Height, key("Width"), e.Width, key("Depth"), e.Depth)
	if e.MipLevels > 1 {
		fmt.Fprintf(w, "  %s%d\n", key("MipLevels"), e.MipLevels)
	}
}

func printList[T any](w *bufio.Writer, prefix string, items []T, format func(T) string) {
	line := prefix + "[ "
	for i, item := range items {
		if i > 0 {
			line += ", "
		}
		if len(line) > wrapColumn {
			fmt.Fprintln(w, line[:len(line)-1])
			line = strings.Repeat(" ", len(prefix)+2)
		}
		line += format(item)
	}
	fmt.Fprintln(w, line, "]")
}

// quoted keeps a name from being read as YAML syntax.
func quoted(name string) string {
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		return strconv.Quote(name)
	}
	return name
}
