package compare

import (
	"strings"

	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/scalar"
)

// maxCandidates is the most hits that a ray query is offered.
const maxCandidates = 3

// query is a RayQuery. Its hits are made up from the identity of the call that traced it.
type query struct {
	flags                uint64
	trace                uint64
	candidates           uint64
	candidate, committed uint64
}

// serveRays handles ray tracing. Calls that would start other shaders are outputs.
func (r *run) serveRays(c *interp.Call) bool {
	switch c.Op {
	case op.TraceRay, op.CallShader, op.HitObjectTraceRay, op.HitObjectInvoke, op.HitObjectAttributes:
		r.exchange(c, r.operation(c.Op))
	case op.ReportHit, op.IgnoreHit, op.AcceptHitAndEndSearch, op.MaybeReorderThread:
		r.answer(c, r.operation(c.Op), r.record(c, r.operation(c.Op)))
	case op.DispatchRaysIndex:
		const width = 8
		c.Results[0] = [3]uint64{uint64(c.Thread) % width, uint64(c.Thread) / width, r.seed % 2}[c.Args[0].Bits%3]
	case op.AllocateRayQuery, op.AllocateRayQuery2:
		c.Results[0] = uint64(len(r.queries))
		r.queries = append(r.queries, query{flags: c.Args[0].Bits})
	default:
		if !strings.HasPrefix(c.Op.String(), "RayQuery") && c.Op != op.HitObjectFromRayQuery && c.Op != op.HitObjectFromRayQueryWithAttrs {
			return false
		}
		r.serveQuery(c)
	}
	return true
}

func (r *run) serveQuery(c *interp.Call) {
	q, s := new(query), r.operation(c.Op)
	if handle := c.Args[0].Bits; handle < uint64(len(r.queries)) {
		q = &r.queries[handle]
	}
	// Compilers number their queries differently, so the hit takes the handle's place.
	hit := q.committed
	if strings.Contains(s.name, "Candidate") || c.Op == op.RayQueryCommitNonOpaqueTriangleHit || c.Op == op.RayQueryCommitProceduralPrimitiveHit {
		hit = q.candidate
	}
	c.Args[0] = scalar.Value{Kind: scalar.Opaque, Bits: scalar.Hash(q.trace, hit)}
	switch c.Op {
	case op.RayQueryTraceRayInline:
		c.Args[0].Bits, c.Args[2].Bits = 0, c.Args[2].Bits|q.flags
		*q = query{flags: q.flags, trace: r.record(c, s)}
		q.candidates = scalar.Hash(r.seed, q.trace) % (maxCandidates + 1)
	case op.RayQueryProceed:
		if q.candidate < q.candidates {
			q.candidate++
			c.Results[0] = 1
		}
	case op.RayQueryAbort:
		q.candidates = 0
		r.record(c, s)
	case op.RayQueryCommitNonOpaqueTriangleHit, op.RayQueryCommitProceduralPrimitiveHit:
		q.committed = q.candidate
		r.record(c, s)
	case op.RayQueryCommittedStatus:
		c.Results[0] = scalar.Hash(r.seed, c.Args[0].Bits) % 3
	case op.RayQueryCandidateType:
		c.Results[0] = scalar.Hash(r.seed, c.Args[0].Bits) % 2
	case op.RayQueryRayFlags, op.RayQueryWorldRayOrigin, op.RayQueryWorldRayDirection, op.RayQueryRayTMin:
		c.Args[0].Bits = q.trace
		fallthrough
	default:
		r.answer(c, s, identify(c, c.Thread))
	}
}
