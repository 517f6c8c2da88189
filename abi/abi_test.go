package abi

import "testing"

func TestSystemValueRoles(t *testing.T) {
	tests := []struct {
		name  string
		point SigPoint
		want  Role
	}{
		{"TEXCOORD", PSIn, AsArbitrary},
		{"COLOR", PSOut, NotAvailable},
		{"sv_position", VSIn, AsArbitrary},
		{"SV_POSITION", VSOut, AsSystemValue},
		{"SV_PrimitiveID", GSIn, AsShadow},
		{"SV_PrimitiveID", PSIn, AsGenerated},
		{"SV_Depth", PSOut, NotPacked},
		{"SV_GroupIndex", CSIn, NotInSignature},
		{"SV_ViewportArrayIndex", MSPOut, AsSystemValue},
	}
	for _, test := range tests {
		value, ok := SystemValueNamed(test.name)
		if got := value.At(test.point); !ok || got != test.want {
			t.Errorf("%s at %v: role %d, known %v; want role %d", test.name, test.point, got, ok, test.want)
		}
	}
	if _, ok := SystemValueNamed("SV_Nothing"); ok {
		t.Error("SV_Nothing is known")
	}
}

func TestPlainComponent(t *testing.T) {
	for from, want := range map[Component]Component{SNormF16: F16, UNormF32: F32, SNormF64: F64, U32: U32} {
		if got := from.Plain(); got != want {
			t.Errorf("%v.Plain() = %v, want %v", from, got, want)
		}
	}
}
