package lsp

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/feature"
	"github.com/hlslc/hlslc/lsp/files"
)

const (
	// buildDelay is how long the text must rest before it is compiled in full.
	// The front end runs at once.
	buildDelay = 100 * time.Millisecond
	// rescanPeriod is how often the files in use are compared with the disk.
	rescanPeriod = time.Second
)

// publisher keeps the editor's diagnostics current. Changes only wake it, so those
// that come while it works are taken together, and what they made stale is not sent.
type publisher struct {
	workspace *workspace
	woken     chan struct{}
	rescan    atomic.Bool
	// These say whether the client can be told to ask again.
	refreshHints, refreshTokens atomic.Bool

	// The rest belongs to run.
	conn *jsonrpc2.Conn
	// views holds the open files as they were last published.
	views []feature.Document
	// published holds what was last sent for each URI.
	published map[string]protocol.PublishDiagnosticsParams
	// building holds the units whose builds have been started and not yet published.
	building     []*analysis.Unit
	stopBuilding context.CancelFunc
}

func newPublisher(w *workspace) *publisher {
	return &publisher{workspace: w, woken: make(chan struct{}, 1), stopBuilding: func() {}}
}

func (p *publisher) wake() {
	select {
	case p.woken <- struct{}{}:
	default:
	}
}

// wakeToRescan is wake for when the disk may have changed.
func (p *publisher) wakeToRescan() {
	p.rescan.Store(true)
	p.wake()
}

func (p *publisher) run(ctx context.Context, conn *jsonrpc2.Conn) {
	p.conn = conn
	ticker := time.NewTicker(rescanPeriod)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			p.rescan.Store(true)
		case <-p.woken:
		}
		p.update(ctx)
	}
}

// survive, when deferred, keeps a fault in the background from ending the session.
func (p *publisher) survive(ctx context.Context) {
	if cause := recover(); cause != nil {
		_ = p.conn.Notify(ctx, protocol.ServerWindowLogMessage, protocol.LogMessageParams{
			Type: protocol.MessageTypeError, Message: fmt.Sprint("internal error: ", cause),
		})
	}
}

func (p *publisher) update(ctx context.Context) {
	defer p.survive(ctx)
	w := p.workspace
	if p.rescan.Swap(false) {
		var snapshots []*files.Snapshot
		for _, d := range w.open() {
			if u := d.last(); u != nil {
				snapshots = append(snapshots, u.Snapshot)
			}
		}
		w.store.Refresh(func(path string) bool {
			return slices.ContainsFunc(snapshots, func(s *files.Snapshot) bool { return s.Saw(path) })
		})
	}

	var views []feature.Document
	var unbuilt []*analysis.Unit
	for _, d := range w.open() {
		if view, ok := w.view(d.path); ok {
			views = append(views, view)
			if view.Built() == nil && !slices.Contains(unbuilt, view.Unit) {
				unbuilt = append(unbuilt, view.Unit)
			}
		}
	}
	if slices.ContainsFunc(views, func(v feature.Document) bool { return !v.Snapshot.Current() }) {
		p.stopBuilding()
		p.building = nil
		p.wake()
		return
	}
	if slices.Equal(views, p.views) && slices.Equal(unbuilt, p.building) {
		return
	}
	p.publish(ctx, views)

	// The editor asks again by itself about a file that it has changed, but not about the others.
	if slices.ContainsFunc(views, func(v feature.Document) bool {
		return slices.ContainsFunc(p.views, func(old feature.Document) bool { return old.File == v.File && old.Unit != v.Unit })
	}) {
		p.refresh(ctx, &p.refreshTokens, protocol.MethodWorkspaceSemanticTokensRefresh)
	}
	if len(unbuilt) == 0 && len(views) > 0 {
		p.refresh(ctx, &p.refreshHints, methodInlayHintRefresh)
	}
	p.views = views
	p.build(ctx, unbuilt)
}

// build starts the whole compiles, unless they are under way.
func (p *publisher) build(ctx context.Context, units []*analysis.Unit) {
	started := p.building
	p.building = units
	if !slices.ContainsFunc(units, func(u *analysis.Unit) bool { return !slices.Contains(started, u) }) {
		return
	}
	p.stopBuilding()
	ctx, p.stopBuilding = context.WithCancel(ctx)
	go func() {
		defer p.survive(ctx)
		select {
		case <-ctx.Done():
			return
		case <-time.After(buildDelay):
		}
		for _, u := range units {
			u.Build(ctx)
			p.wake()
		}
	}()
}

// publish sends the diagnostics of each file for which they, or its version, have changed.
// Sending fails only once the session is over, so its errors are of no use.
func (p *publisher) publish(ctx context.Context, views []feature.Document) {
	now := gather(views)
	for _, uri := range slices.Sorted(maps.Keys(p.published)) {
		if _, ok := now[uri]; !ok {
			_ = p.conn.Notify(ctx, protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{URI: uri, Diagnostics: []protocol.Diagnostic{}})
		}
	}
	for _, uri := range slices.Sorted(maps.Keys(now)) {
		if !reflect.DeepEqual(now[uri], p.published[uri]) {
			_ = p.conn.Notify(ctx, protocol.ServerTextDocumentPublishDiagnostics, now[uri])
		}
	}
	p.published = now
}

func (p *publisher) refresh(ctx context.Context, supported *atomic.Bool, method string) {
	if supported.Load() {
		_, _ = p.conn.DispatchCall(ctx, method, nil) // the answer says nothing
	}
}

// gather sorts the diagnostics of all the views by file, each once.
func gather(views []feature.Document) map[string]protocol.PublishDiagnosticsParams {
	all := map[string]protocol.PublishDiagnosticsParams{}
	add := func(file *files.File, list ...protocol.Diagnostic) {
		params, ok := all[file.URI]
		if !ok {
			params = protocol.PublishDiagnosticsParams{URI: file.URI, Diagnostics: []protocol.Diagnostic{}}
			if file.Open {
				params.Version = new(uint32(file.Version))
			}
		}
		params.Diagnostics = append(params.Diagnostics, list...)
		all[file.URI] = params
	}
	type key struct {
		analysis.Place
		message string
	}
	seen := map[key]bool{}
	for _, view := range views {
		for _, d := range view.Diagnostics() {
			if k := (key{d.Place, d.Message}); !seen[k] {
				seen[k] = true
				add(d.File, feature.Diagnostic(d))
			}
		}
		add(view.File, view.InactiveRegions()...)
	}
	return all
}
