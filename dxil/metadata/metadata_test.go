package metadata_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/metadata"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/internal/samples"
)

// write returns a module that has only the functions and the metadata of a shader.
func write(shader *abi.Shader, detail metadata.Detail) *module.Module {
	m := module.New()
	if shader.Target.Native16 {
		m.DataLayout = module.LayoutNative16
	}
	for _, e := range shader.Entries {
		for _, name := range []string{e.Function(), e.Tessellation.PatchFunction} {
			m.AddFunc(name, m.Signature(module.Void), 0)
		}
	}
	metadata.Write(m, &metadata.Contents{Shader: shader}, detail)
	return m
}

func TestRoundTrip(t *testing.T) {
	// What a module does not store, or stores in another part.
	options := cmp.Options{
		cmpopts.EquateEmpty(),
		cmpopts.IgnoreTypes(source.Pos(0), abi.Usage{}, abi.VulkanElement{}),
		cmpopts.IgnoreFields(abi.Entry{}, "RootSignature"),
		cmpopts.IgnoreFields(abi.Type{}, "Align"),
		cmpopts.IgnoreFields(abi.Binding{}, "HasSpace"),
		cmpopts.SortSlices(func(a, b *abi.Resource) bool { return a.Name < b.Name }),
		cmpopts.SortSlices(func(a, b *abi.Entry) bool { return a.Name < b.Name }),
		cmp.FilterPath(func(p cmp.Path) bool { return p.String() == "Element" }, cmp.Transformer("typed", func(t *abi.Type) []abi.Field {
			if t == nil {
				return nil
			}
			return t.Fields
		})),
	}
	for _, profile := range samples.Profiles {
		for _, flags := range []string{"", "-enable-16bit-types"} {
			if flags != "" && profile[len(profile)-1] < '2' {
				continue
			}
			shader := samples.Stage(t, profile, flags).Shader
			got, err := metadata.Read(write(shader, metadata.Reflection))
			if err != nil {
				t.Fatal(profile, err)
			}
			if diff := cmp.Diff(shader.Entries, got.Entries, options) + cmp.Diff(shader.Resources, got.Resources, options); diff != "" {
				t.Errorf("%s %s:\n%s", profile, flags, diff)
			}
		}
	}
}

func TestBareModuleHasNoNamesOrLayouts(t *testing.T) {
	got, err := metadata.Read(write(samples.Stage(t, "ps_6_0", "").Shader, metadata.Bare))
	if err != nil {
		t.Fatal(err)
	}
	if len(got.Resources) != 4 || slices.ContainsFunc(got.Resources, func(r *abi.Resource) bool { return r.Name != "" || r.Element != nil }) {
		t.Errorf("%+v", got.Resources)
	}
}

func TestMalformedMetadataIsRefused(t *testing.T) {
	shader := samples.Stage(t, "vs_6_1", "").Shader
	for _, name := range []string{"dx.shaderModel", "dx.valver", "dx.entryPoints", "dx.resources", "dx.typeAnnotations"} {
		m := write(shader, metadata.Reflection)
		m.SetNamedMeta(name, m.MDTuple(m.MDString("junk")))
		if _, err := metadata.Read(m); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
