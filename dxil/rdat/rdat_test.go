package rdat_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/rdat"
	"github.com/hlslc/hlslc/internal/samples"
	"github.com/hlslc/hlslc/target"
)

func library(t testing.TB) []byte {
	c, err := container.Read(samples.Stage(t, "lib_6_8", "").Binary)
	if err != nil {
		t.Fatal(err)
	}
	part, _ := c.Part(container.RuntimeData)
	return part
}

func TestLibrary(t *testing.T) {
	part := library(t)
	d, err := rdat.Decode(part)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(d.Encode(target.DefaultValidator), part) {
		t.Error("the part does not round trip")
	}
	type summary struct {
		Model     target.Version
		Resources string
		Imports   []string
		Payload   uint32
		Node      *abi.Node
	}
	got := map[string]summary{}
	for _, f := range d.Functions {
		s := summary{f.Model, "", f.Imports, f.PayloadSize, f.Node}
		for _, i := range f.Resources {
			s.Resources += d.Resources[i].Name
		}
		got[f.Name] = s
	}
	want := map[string]summary{
		"scaled": {Model: target.SM60, Resources: "Frame", Imports: []string{"\x01?imported@@YAMM@Z"}},
		"miss":   {Model: target.SM63, Resources: "lights", Payload: 4},
		"node": {Model: target.SM68, Node: &abi.Node{
			Launch: abi.Broadcasting, IsProgramEntry: true, ID: abi.NodeID{Name: "node"}, LocalRootArgumentsTableIndex: -1, MaxDispatchGrid: [3]uint32{4, 4, 1},
			Inputs: []abi.NodeIO{{Flags: abi.NodeInput | abi.NodeDispatchRecord, MaxRecordsSharedWith: -1,
				Record: abi.NodeRecord{Size: 8, Align: 4, GridComponent: abi.U32, GridCount: 2}}},
			Outputs: []abi.NodeIO{{Flags: abi.NodeOutput | abi.NodeEmptyRecord, MaxRecords: 3, MaxRecordsSharedWith: -1, ID: abi.NodeID{Name: "next", Index: 1}}},
		}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	association := &abi.Subobject{Name: "association", Kind: abi.SubobjectToExportsAssociation, Subobject: "local", Exports: []string{"miss", "hits"}}
	if len(d.Subobjects) != 4 || !cmp.Equal(d.Subobjects[2], association) {
		t.Errorf("subobjects: %+v", d.Subobjects)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	part := library(t)
	for size := range part {
		if _, err := rdat.Decode(part[:size]); err == nil || !strings.HasPrefix(err.Error(), "RDAT part, offset ") {
			t.Fatalf("%d of %d bytes: %v", size, len(part), err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(library(f))
	f.Fuzz(func(t *testing.T, part []byte) {
		if d, err := rdat.Decode(part); err == nil {
			if _, err := rdat.Decode(d.Encode(target.DefaultValidator)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
