package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/text"
)

// patience bounds a wait for something that is sure to come.
const patience = 2 * time.Minute

type object = map[string]any

type pipe struct {
	io.Reader
	io.WriteCloser
}

// serve starts a server, and returns the client's end of its stream.
func serve(t testing.TB) pipe {
	t.Helper()
	toServer, fromClient, err1 := os.Pipe()
	toClient, fromServer, err2 := os.Pipe()
	if err := cmp.Or(err1, err2); err != nil {
		t.Fatal(err)
	}
	var session sync.WaitGroup
	session.Go(func() { _ = Serve(pipe{toServer, fromServer}) }) // most tests just hang up
	t.Cleanup(func() {
		fromClient.Close()
		session.Wait()
		toServer.Close()
	})
	return pipe{toClient, fromClient}
}

// client is an editor with a workspace in a temporary folder.
type client struct {
	testing.TB
	conn *jsonrpc2.Conn
	dir  string
	open map[string]*buffer

	mutex     sync.Mutex
	published map[string]protocol.PublishDiagnosticsParams
	news      chan struct{}
}

type buffer struct {
	*text.Text
	version uint32
}

// start writes files, given as names and contents in turn, and starts a session.
func start(t testing.TB, files ...string) *client {
	t.Helper()
	c := &client{
		TB: t, dir: filepath.Join(t.TempDir(), "my shäders"), open: map[string]*buffer{},
		published: map[string]protocol.PublishDiagnosticsParams{}, news: make(chan struct{}, 1),
	}
	c.write("shadertoolsconfig.json", `{"root": true}`)
	for pair := range slices.Chunk(files, 2) {
		c.write(pair[0], pair[1])
	}
	c.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(serve(t), jsonrpc2.VSCodeObjectCodec{}), c)
	c.call("initialize", object{"rootUri": c.uri(""), "capabilities": object{"workspace": object{"inlayHint": object{"refreshSupport": true}}}}, nil)
	c.notify("initialized", object{})
	return c
}

// Handle takes what the server sends unasked.
func (c *client) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	var params protocol.PublishDiagnosticsParams
	if !request.Notif {
		go conn.Reply(ctx, request.ID, nil) //nolint:errcheck // It fails once the test is over.
	} else if request.Method == "window/logMessage" {
		c.Errorf("%s", *request.Params)
	} else if json.Unmarshal(*request.Params, &params) == nil {
		c.mutex.Lock()
		c.published[params.URI] = params
		c.mutex.Unlock()
	}
	select {
	case c.news <- struct{}{}:
	default:
	}
}

func (c *client) write(name, content string) {
	c.Helper()
	name = filepath.Join(c.dir, name)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(content), 0o666)); err != nil {
		c.Fatal(err)
	}
}

func (c *client) uri(name string) string {
	path := strings.TrimPrefix(filepath.ToSlash(filepath.Join(c.dir, name)), "/")
	return "file:///" + strings.NewReplacer(" ", "%20", "ä", "%C3%A4", "#", "%23").Replace(path)
}

func (c *client) try(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return c.conn.Call(ctx, method, params, result)
}

func (c *client) call(method string, params, result any) {
	c.Helper()
	if err := c.try(method, params, result); err != nil {
		c.Fatalf("%s %v: %v", method, params, err)
	}
}

func (c *client) notify(method string, params any) {
	c.Helper()
	if err := c.conn.Notify(context.Background(), method, params); err != nil {
		c.Fatal(err)
	}
}

// show opens a document with a text that need not be on the disk.
func (c *client) show(name, content string) {
	c.open[name] = &buffer{text.New(content), 1}
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri(name), "languageId": "hlsl", "version": 1, "text": content}})
}

func (c *client) edit(name string, r protocol.Range, with string) {
	b := c.open[name]
	b.Text, b.version = b.Replace(r, with), b.version+1
	c.notify("textDocument/didChange", object{
		"textDocument": object{"uri": c.uri(name), "version": b.version}, "contentChanges": []object{{"range": r, "text": with}},
	})
}

// find returns the offset of the ^ in a piece of a document's text.
func (c *client) find(name, marked string) int {
	c.Helper()
	i := strings.Index(c.open[name].Content, strings.Replace(marked, "^", "", 1))
	if i < 0 {
		c.Fatalf("%s has no %q", name, marked)
	}
	return i + max(0, strings.Index(marked, "^"))
}

func (c *client) replace(name, old, with string) {
	c.Helper()
	at := c.find(name, old)
	c.edit(name, c.open[name].Range(text.Span{Start: at, End: at + len(old)}), with)
}

func (c *client) apply(edit *protocol.WorkspaceEdit) {
	for name := range c.open {
		for _, e := range slices.Backward(edit.Changes[c.uri(name)]) {
			c.edit(name, e.Range, e.NewText)
		}
	}
}

func (c *client) about(name string) object { return object{"textDocument": object{"uri": c.uri(name)}} }

// at returns the parameters of a request about a place, which suit every such method.
func (c *client) at(name, marked string) object {
	c.Helper()
	return c.atOffset(name, c.find(name, marked))
}

func (c *client) atOffset(name string, offset int) object {
	params, position := c.about(name), c.open[name].Position(offset)
	params["position"], params["range"] = position, protocol.Range{Start: position, End: position}
	params["context"] = object{"includeDeclaration": true, "triggerKind": 1}
	return params
}

// await waits until got gives what is wanted.
func (c *client) await(want string, got func() string) {
	c.Helper()
	for deadline := time.After(patience); got() != want; {
		select {
		case <-c.news:
		case <-deadline:
			c.Fatalf("got:\n%s\nwant:\n%s", got(), want)
		}
	}
}

// diagnostics returns the last that were published, and whether they are for the present text.
func (c *client) diagnostics(name string) ([]protocol.Diagnostic, bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	p, ok := c.published[c.uri(name)]
	return p.Diagnostics, ok && (c.open[name] == nil || p.Version != nil && *p.Version == c.open[name].version)
}

// expect waits for a file to have just these diagnostics, each as "severity [text] message".
// A message may be cut short with "...".
func (c *client) expect(name string, want ...string) {
	c.Helper()
	c.await(strings.Join(want, "\n"), func() string {
		list, current := c.diagnostics(name)
		if !current {
			return "(nothing yet)"
		}
		var lines []string
		for i, d := range list {
			line := [...]string{"", "error", "warning", "note", "hint"}[*d.Severity] + " [" + c.textOf(name, d.Range) + "] " + d.Message
			if i < len(want) && strings.HasSuffix(want[i], "...") && strings.HasPrefix(line, strings.TrimSuffix(want[i], "...")) {
				line = want[i]
			}
			lines = append(lines, line)
		}
		return strings.Join(lines, "\n")
	})
}

func (c *client) textOf(name string, r protocol.Range) string {
	b := c.open[name]
	if b == nil {
		content, _ := os.ReadFile(filepath.Join(c.dir, name))
		b = &buffer{Text: text.New(string(content))}
	}
	return b.Slice(b.Span(r))
}

// places returns the answer to a request for locations, each as "file:line:text".
func (c *client) places(method, name, marked string) string {
	c.Helper()
	var list []protocol.Location
	c.call("textDocument/"+method, c.at(name, marked), &list)
	var lines []string
	for _, l := range list {
		file := cmp.Or(strings.TrimPrefix(l.URI, c.uri("")+"/"), name)
		line, _ := json.Marshal(l.Range.Start.Line + 1)
		lines = append(lines, file+":"+string(line)+":"+c.textOf(file, l.Range))
	}
	return strings.Join(lines, " ")
}

func (c *client) hover(name, marked string) string {
	c.Helper()
	var h struct{ Contents struct{ Value string } }
	c.call("textDocument/hover", c.at(name, marked), &h)
	return h.Contents.Value
}

func (c *client) complete(name, marked string) (labels []string) {
	c.Helper()
	var list struct{ Items []struct{ Label string } }
	c.call("textDocument/completion", c.at(name, marked), &list)
	for _, item := range list.Items {
		labels = append(labels, item.Label)
	}
	return labels
}

// help returns the active signature, with its active parameter in guillemets.
func (c *client) help(name, marked string) string {
	c.Helper()
	var h struct {
		Signatures []struct {
			Label      string
			Parameters []struct{ Label [2]int }
		}
		ActiveSignature, ActiveParameter int
	}
	if c.call("textDocument/signatureHelp", c.at(name, marked), &h); len(h.Signatures) == 0 {
		return ""
	}
	s := h.Signatures[h.ActiveSignature]
	p := s.Parameters[h.ActiveParameter].Label
	return s.Label[:p[0]] + "«" + s.Label[p[0]:p[1]] + "»" + s.Label[p[1]:]
}

// act waits for an action to be offered at a place, and takes it.
func (c *client) act(name, marked, title string) {
	c.Helper()
	var actions []protocol.CodeAction
	c.await(title, func() (titles string) {
		c.call("textDocument/codeAction", c.at(name, marked), &actions)
		for _, a := range actions {
			if titles += a.Title + "\n"; a.Title == title {
				c.apply(a.Edit)
				return title
			}
		}
		return titles
	})
}

// hints returns each inlay hint after the word that precedes it.
func (c *client) hints(name string) string {
	c.Helper()
	var hints []struct {
		Position protocol.Position
		Label    string
	}
	params, b := c.about(name), c.open[name]
	params["range"] = b.Range(text.Span{End: len(b.Content)})
	c.call("textDocument/inlayHint", params, &hints)
	var lines []string
	for _, h := range hints {
		before := b.Content[:b.Offset(h.Position)]
		lines = append(lines, before[strings.LastIndex(before, " ")+1:]+": "+h.Label)
	}
	return strings.Join(lines, "\n")
}

func equal(t testing.TB, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func contains(t testing.TB, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
