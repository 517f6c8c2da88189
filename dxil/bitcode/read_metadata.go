package bitcode

import (
	"slices"

	"github.com/hlslc/hlslc/dxil/module"
)

// readMetadata reads a module's metadata block. Nodes may refer to later ones,
// so strings and values are made first, and a node that is named before its
// turn is reserved.
func (r *reader) readMetadata() {
	first := len(r.metas)
	var nodes []record
	var named []record
	var names []string
	for r.nextRecord() {
		var leaf module.Meta
		switch r.Code {
		case metaName:
			names = append(names, text(r.Fields))
			continue
		case metaNamed:
			named = append(named, record{r.Code, slices.Clone(r.Fields)})
			continue
		case metaKind:
			if r.atLeast(r.Fields, 1) && r.require(r.m.NumKinds() < maxKinds, "there are too many kinds of metadata") {
				r.kinds[r.Fields[0]] = r.m.KindNamed(text(r.Fields[1:]))
			}
			continue
		case uint64(module.StringMeta):
			leaf = r.m.MDString(text(r.Fields))
		case uint64(module.ValueMeta):
			if r.atLeast(r.Fields, 2) {
				leaf = r.m.MDValue(r.valueAt(r.Fields[1]))
			}
		}
		rec := record{code: r.Code}
		if leaf == module.NoMeta {
			rec.fields = slices.Clone(r.Fields)
		}
		r.metas, nodes = append(r.metas, leaf), append(nodes, rec)
	}

	ref := func(field uint64) module.Meta {
		n := r.metaAt(field)
		if n == module.NoMeta && field != 0 && r.Err() == nil {
			n = r.m.MDReserve(isDistinct(nodes[int(field)-1-first]))
			r.metas[field-1] = n
		}
		return n
	}
	for i, rec := range nodes {
		if rec.code != uint64(module.StringMeta) && rec.code != uint64(module.ValueMeta) && r.Err() == nil {
			r.buildNode(uint64(first+i)+1, rec, ref)
		}
	}

	r.require(len(names) == len(named), "named metadata is malformed")
	for i := 0; i < len(named) && r.Err() == nil; i++ {
		list := module.NamedMeta{Name: names[i]}
		for _, id := range named[i].fields {
			list.Nodes = append(list.Nodes, r.metaAt(id+1))
		}
		r.m.Named = append(r.m.Named, list)
	}
}

// metaAt returns the node for a field that holds one more than an id, or zero for null.
func (r *reader) metaAt(field uint64) module.Meta {
	if field == 0 {
		return module.NoMeta
	}
	return lookup(r, r.metas, field-1, "metadata")
}

func isDistinct(rec record) bool {
	return rec.code == metaDistinctTuple || rec.code != uint64(module.TupleMeta) && len(rec.fields) > 0 && rec.fields[0]&1 != 0
}

// buildNode makes the tuple or debug node that self refers to.
func (r *reader) buildNode(self uint64, rec record, ref func(uint64) module.Meta) {
	if isDistinct(rec) {
		ref(self)
	}
	if rec.code == uint64(module.TupleMeta) || rec.code == metaDistinctTuple {
		elems := make([]module.Meta, len(rec.fields))
		for i, field := range rec.fields {
			elems[i] = ref(field)
		}
		if reserved := r.metas[self-1]; reserved != module.NoMeta {
			r.m.SetTuple(reserved, elems...)
		} else {
			r.metas[self-1] = r.m.MDTuple(elems...)
		}
		return
	}

	kind := module.MetaKind(min(rec.code, 255))
	schema := module.DebugSchema(kind)
	if !r.require(schema != nil && len(rec.fields) > len(schema.Fields), "a metadata node is malformed") {
		return
	}
	fields := slices.Clone(rec.fields[1:])
	if kind == module.DILocation {
		fields[locationScope]++
	}
	for i := range fields {
		if schema.IsRef(i) {
			fields[i] = uint64(ref(fields[i]))
		}
	}
	if reserved := r.metas[self-1]; reserved != module.NoMeta {
		r.m.SetDebug(reserved, kind, fields...)
	} else {
		r.metas[self-1] = r.m.MDDebug(kind, fields...)
	}
}
