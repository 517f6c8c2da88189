package lsp

import (
	"encoding/json"
	"slices"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/feature"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/lsp/text"
)

// ask puts a question to an open document. One that is not open has no answer.
func ask[R any](s *server, id protocol.TextDocumentIdentifier, question func(feature.Document) R) (answer R, err error) {
	if d, ok := s.workspace.view(files.PathOf(id.URI)); ok {
		answer = question(d)
	}
	return answer, nil
}

// askAt puts a question about a position.
func askAt[R any](s *server, at protocol.TextDocumentPositionParams, question func(feature.Document, int) R) (R, error) {
	return ask(s, at.TextDocument, func(d feature.Document) R { return question(d, d.File.Offset(at.Position)) })
}

func (s *server) route() {
	s.handler.Initialize = s.initialize
	s.handler.Shutdown = func(*glsp.Context) error {
		s.shutDown = true
		return nil
	}
	s.routeChanges()
	s.routeQuestions()
}

func (s *server) initialize(call *glsp.Context, params *protocol.InitializeParams) (any, error) {
	for _, folder := range params.WorkspaceFolders {
		s.workspace.roots = append(s.workspace.roots, files.PathOf(folder.URI))
	}
	if params.RootURI != nil && len(params.WorkspaceFolders) == 0 {
		s.workspace.roots = []string{files.PathOf(*params.RootURI)}
	}
	var client struct {
		Capabilities struct {
			Workspace struct{ InlayHint, SemanticTokens struct{ RefreshSupport bool } }
		}
	}
	if err := json.Unmarshal(call.Params, &client); err != nil {
		return nil, err
	}
	s.publisher.refreshHints.Store(client.Capabilities.Workspace.InlayHint.RefreshSupport)
	s.publisher.refreshTokens.Store(client.Capabilities.Workspace.SemanticTokens.RefreshSupport)

	c := s.handler.CreateServerCapabilities()
	c.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: []string{".", ":", "[", "#", `"`, "<", "/", "(", ",", "=", "|"}}
	c.SignatureHelpProvider = &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}}
	c.RenameProvider = protocol.RenameOptions{PrepareProvider: new(true)}
	c.SemanticTokensProvider = protocol.SemanticTokensOptions{Legend: feature.Legend(), Full: true}
	c.Workspace = &protocol.ServerCapabilitiesWorkspace{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
		Supported: new(true), ChangeNotifications: &protocol.BoolOrString{Value: true},
	}}
	type capabilities struct {
		protocol.ServerCapabilities
		InlayHintProvider bool `json:"inlayHintProvider"`
	}
	return map[string]any{
		"capabilities": capabilities{c, true},
		"serverInfo":   protocol.InitializeResultServerInfo{Name: "hlsl-lsp"},
	}, nil
}

func (s *server) routeChanges() {
	h, w := &s.handler, s.workspace
	h.TextDocumentDidOpen = func(_ *glsp.Context, p *protocol.DidOpenTextDocumentParams) error {
		w.set(p.TextDocument.URI, p.TextDocument.Version, text.New(p.TextDocument.Text))
		s.publisher.wakeToRescan()
		return nil
	}
	h.TextDocumentDidChange = func(_ *glsp.Context, p *protocol.DidChangeTextDocumentParams) error {
		file, err := w.store.Get(files.PathOf(p.TextDocument.URI))
		if err != nil || !file.Open {
			return nil
		}
		t := file.Text
		for _, change := range p.ContentChanges {
			switch change := change.(type) {
			case protocol.TextDocumentContentChangeEvent:
				t = t.Replace(*change.Range, change.Text)
			case protocol.TextDocumentContentChangeEventWhole:
				t = text.New(change.Text)
			}
		}
		w.set(file.URI, p.TextDocument.Version, t)
		s.publisher.wake()
		return nil
	}
	h.TextDocumentDidClose = func(_ *glsp.Context, p *protocol.DidCloseTextDocumentParams) error {
		w.close(files.PathOf(p.TextDocument.URI))
		s.publisher.wakeToRescan()
		return nil
	}
	h.TextDocumentDidSave = func(*glsp.Context, *protocol.DidSaveTextDocumentParams) error {
		s.publisher.wakeToRescan()
		return nil
	}
	h.WorkspaceDidChangeWatchedFiles = func(*glsp.Context, *protocol.DidChangeWatchedFilesParams) error {
		s.publisher.wakeToRescan()
		return nil
	}
	h.WorkspaceDidChangeWorkspaceFolders = func(_ *glsp.Context, p *protocol.DidChangeWorkspaceFoldersParams) error {
		for _, folder := range p.Event.Removed {
			w.roots = slices.DeleteFunc(w.roots, func(root string) bool { return root == files.PathOf(folder.URI) })
		}
		for _, folder := range p.Event.Added {
			w.roots = append(w.roots, files.PathOf(folder.URI))
		}
		return nil
	}
}

func (s *server) routeQuestions() {
	h, w := &s.handler, s.workspace
	h.TextDocumentCompletion = func(_ *glsp.Context, p *protocol.CompletionParams) (any, error) {
		triggered := p.Context != nil && p.Context.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter
		return askAt(s, p.TextDocumentPositionParams, func(d feature.Document, offset int) any { return d.Complete(offset, triggered) })
	}
	h.TextDocumentHover = func(_ *glsp.Context, p *protocol.HoverParams) (*protocol.Hover, error) {
		return askAt(s, p.TextDocumentPositionParams, feature.Document.Hover)
	}
	h.TextDocumentSignatureHelp = func(_ *glsp.Context, p *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
		return askAt(s, p.TextDocumentPositionParams, feature.Document.SignatureHelp)
	}
	h.TextDocumentDefinition = func(_ *glsp.Context, p *protocol.DefinitionParams) (any, error) {
		return askAt(s, p.TextDocumentPositionParams, feature.Document.Definition)
	}
	h.TextDocumentReferences = func(_ *glsp.Context, p *protocol.ReferenceParams) ([]protocol.Location, error) {
		return askAt(s, p.TextDocumentPositionParams, func(d feature.Document, offset int) []protocol.Location {
			return d.References(offset, p.Context.IncludeDeclaration, w.search)
		})
	}
	h.TextDocumentDocumentHighlight = func(_ *glsp.Context, p *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
		return askAt(s, p.TextDocumentPositionParams, feature.Document.Highlights)
	}
	h.TextDocumentPrepareRename = func(_ *glsp.Context, p *protocol.PrepareRenameParams) (any, error) {
		if d, ok := w.view(files.PathOf(p.TextDocument.URI)); ok {
			return d.PrepareRename(d.File.Offset(p.Position))
		}
		return nil, nil
	}
	h.TextDocumentRename = func(_ *glsp.Context, p *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
		w.store.Refresh(func(string) bool { return true }) // an edit must fit the disk as it is now
		if d, ok := w.view(files.PathOf(p.TextDocument.URI)); ok {
			return d.Rename(d.File.Offset(p.Position), p.NewName, w.search)
		}
		return nil, nil
	}
	h.TextDocumentCodeAction = func(_ *glsp.Context, p *protocol.CodeActionParams) (any, error) {
		return ask(s, p.TextDocument, func(d feature.Document) any { return d.CodeActions(d.File.Span(p.Range)) })
	}
	h.TextDocumentDocumentSymbol = func(_ *glsp.Context, p *protocol.DocumentSymbolParams) (any, error) {
		return ask(s, p.TextDocument, feature.Document.Symbols)
	}
	h.TextDocumentFoldingRange = func(_ *glsp.Context, p *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
		return ask(s, p.TextDocument, feature.Document.FoldingRanges)
	}
	h.TextDocumentSemanticTokensFull = func(_ *glsp.Context, p *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
		return ask(s, p.TextDocument, feature.Document.SemanticTokens)
	}
	h.TextDocumentDocumentLink = func(_ *glsp.Context, p *protocol.DocumentLinkParams) ([]protocol.DocumentLink, error) {
		return ask(s, p.TextDocument, feature.Document.Links)
	}
	h.WorkspaceSymbol = func(_ *glsp.Context, p *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
		return w.symbols(p.Query), nil
	}
}

type inlayHintParams struct {
	TextDocument protocol.TextDocumentIdentifier
	Range        protocol.Range
}

func (s *server) inlayHints(p *inlayHintParams) ([]feature.InlayHint, error) {
	return ask(s, p.TextDocument, func(d feature.Document) []feature.InlayHint { return d.InlayHints(d.File.Span(p.Range)) })
}
