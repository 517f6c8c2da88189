package shader

import (
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/layout"
	"github.com/hlslc/hlslc/sema/types"
)

const payloadWarnings = "payload-access-qualifier"

var warnQualifiersDropped = diag.Kind{Name: payloadWarnings}

var payloadStageNames = [...]string{"caller", "closesthit", "miss", "anyhit"}

func isPayload(t *types.Type) bool { return t.IsStruct() && t.Struct.Attrs.Has("raypayload") }

// access returns the stages that may read a field, and those that may write it.
func access(f *types.Field) (read, write types.PayloadStages) {
	for _, q := range f.Access {
		if q.Write {
			write |= q.Stages
		} else {
			read |= q.Stages
		}
	}
	return read, write
}

// checkQualifiers checks that what a stage writes to a field, a later one may
// read, and that what it reads, an earlier one may write.
func (u *Unit) checkQualifiers(s *types.Struct) {
	const early = types.PayloadCaller | types.PayloadAnyHit
	for _, f := range s.Fields {
		read, write := access(f)
		for i, q := range f.Access {
			verb, partner := "read", "producer"
			if q.Write {
				verb, partner = "write", "consumer"
			}
			if i > 1 || i == 1 && f.Access[0].Write == q.Write {
				u.diags.Errorf(q.Pos, "payload access qualifier '%s' has already been defined", verb)
				break
			}
			for bit, name := range payloadStageNames {
				stage := types.PayloadStages(1) << bit
				var partners types.PayloadStages
				switch {
				case q.Write && stage&early != 0:
					partners = read
				case q.Write:
					partners = read & types.PayloadCaller
				case stage == types.PayloadCaller:
					partners = write
				default:
					partners = write & early
				}
				if q.Stages&stage != 0 && partners == 0 {
					u.diags.Errorf(q.Pos, "field '%s' is qualified '%s' for shader stage '%s' but has no valid %s", f.Name, verb, name, partner)
				}
			}
		}
	}
}

// findPayloads lists the [raypayload] structs that a library's code uses.
func (u *Unit) findPayloads() {
	seen := map[*types.Struct]bool{}
	for _, f := range u.Program.Funcs {
		if f.Body == nil {
			continue
		}
		for _, v := range f.Params {
			u.addPayload(v.Type, seen)
		}
		walkStatements(f.Body, func(s *sema.Stmt) {
			if s.Kind == sema.Declare {
				u.addPayload(s.Var.Type, seen)
			}
		})
	}
	if u.Options.PayloadQualifiers {
		u.checkPayloadUses()
	}
}

func (u *Unit) addPayload(t *types.Type, seen map[*types.Struct]bool) {
	t = t.Innermost()
	if !t.IsStruct() || seen[t.Struct] {
		return
	}
	s := t.Struct
	seen[s] = true
	for _, member := range s.Members {
		u.addPayload(member, seen)
	}
	if !isPayload(t) {
		return
	}
	if !u.Options.PayloadQualifiers {
		u.diags.Warnf(warnQualifiersDropped, s.Pos, "payload access qualifiers ignored: they need lib_6_7, or lib_6_6 with -enable-payload-qualifiers")
		return
	}
	for _, f := range s.Fields {
		switch qualified := len(f.Access) > 0; {
		case qualified && isPayload(f.Type):
			u.diags.Errorf(f.Pos, "payload field '%s' is a payload struct, which has its own access qualifiers", f.Name)
		case !qualified && !isPayload(f.Type):
			u.diags.Errorf(f.Pos, "payload field '%s' has no payload access qualifiers", f.Name)
		}
	}
	u.Shader.Payloads = append(u.Shader.Payloads, u.Layout.Of(t, layout.Natural))
}

// walkStatements visits a list of statements, and those inside them, in source order.
func walkStatements(s *sema.Stmt, visit func(*sema.Stmt)) {
	for ; s != nil; s = s.Next {
		visit(s)
		walkStatements(s.Body, visit)
		walkStatements(s.Else, visit)
	}
}
