package hostlayout

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/hlslc/hlslc/abi"
)

const (
	// byteWidth is the number of characters that a byte takes in a drawing.
	byteWidth = 4
	// shownElements is the length up to which all of an array is drawn. Of a longer
	// one, only the first two elements and the last are.
	shownElements = 4
	// shownPadding is the number of bytes up to which all of a gap is drawn.
	shownPadding = 4 * rowSize
)

// Draw returns each buffer as rows of 16 bytes, in which dots are padding, and
// then a table of its variables.
func Draw(shader *abi.Shader) (string, error) {
	list, err := buffers(shader)
	if err != nil {
		return "", err
	}
	d := drawing{native16: shader.Target.Native16}
	for i, b := range list {
		if i > 0 {
			d.WriteByte('\n')
		}
		if d.buffer(b); d.items > maxItems {
			return "", errTooLarge
		}
	}
	return d.String(), nil
}

type drawing struct {
	strings.Builder
	native16 bool
	at       uint32 // the first byte that is not yet drawn
	items    int
}

func (d *drawing) buffer(b buffer) {
	fmt.Fprintf(d, "%s: %d bytes\n", b.heading(d.native16), b.size)
	d.at = 0
	d.fields("", b.fields, 0)
	d.padTo(b.size)
	if d.at%rowSize != 0 {
		d.WriteString("|\n")
	}
	table := tabwriter.NewWriter(d, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\n\toffset\tsize\ttype\tname\n")
	for _, f := range occupying(b.fields) {
		spelling := f.Type.Spelling(d.native16)
		if inner, _ := f.Type.Innermost(); inner.RowMajor {
			spelling = "row_major " + spelling
		}
		fmt.Fprintf(table, "\t%d\t%d\t%s\t%s\n", f.Offset, f.Type.Size, plain(spelling), plain(f.Name))
	}
	_ = table.Flush() // a strings.Builder cannot fail
}

func (d *drawing) fields(prefix string, fields []abi.Field, offset uint32) {
	for _, f := range occupying(fields) {
		d.value(prefix+f.Name, f.Type, offset+f.Offset)
	}
}

func (d *drawing) value(name string, t *abi.Type, offset uint32) {
	if d.items++; d.items > maxItems {
		return
	}
	array := asArray(t)
	switch {
	case t.Kind == abi.Struct:
		d.fields(name+".", t.Fields, offset)
	case array == nil:
		d.padTo(offset)
		d.cell(name, offset+t.Size, " ")
	default:
		for i := uint32(0); i < array.Len; i++ {
			if i == 2 && array.Len > shownElements {
				i = array.Len - 1
				d.padTo(offset + 2*array.Stride)
				d.skip(fmt.Sprintf("%s[2] to [%d]", name, i-1), offset+i*array.Stride, " ")
			}
			d.value(elementName(name, t, i), array.Elem, offset+i*array.Stride)
		}
	}
}

func elementName(name string, t *abi.Type, i uint32) string {
	if t.Kind == abi.Matrix && !t.RowMajor {
		return name + " column " + strconv.Itoa(int(i))
	}
	return name + "[" + strconv.Itoa(int(i)) + "]"
}

func (d *drawing) padTo(end uint32) {
	if end > d.at && end-d.at > shownPadding {
		d.skip("", end, ".")
	}
	d.cell("", end, ".")
}

// skip draws the bytes up to end, but with one line in place of all whole rows.
func (d *drawing) skip(name string, end uint32, fill string) {
	d.cell(name, min(alignUp(d.at, rowSize), end), fill)
	if last := end &^ (rowSize - 1); last > d.at {
		fmt.Fprintf(d, "%6s  %d more rows: %s\n", ":", (last-d.at)/rowSize, plain(cmp.Or(name, "padding")))
		d.at = last
	}
	d.cell(name, end, fill)
}

// cell draws the bytes up to end, in as many rows as they span. A name that is
// too long for its place loses its start.
func (d *drawing) cell(name string, end uint32, fill string) {
	for ; d.at < end && d.items <= maxItems; d.items++ {
		if d.at%rowSize == 0 {
			fmt.Fprintf(d, "%6d ", d.at)
		}
		size := min(end-d.at, rowSize-d.at%rowSize)
		width, label := int(size)*byteWidth-1, plain(name)
		if len(label) > width {
			label = "~" + label[len(label)-width+1:]
		} else if label != "" && len(label) < width {
			label = " " + label
		}
		d.WriteString("|" + label + strings.Repeat(fill, width-len(label)))
		if d.at += size; d.at%rowSize == 0 {
			d.WriteString("|\n")
		}
	}
}
