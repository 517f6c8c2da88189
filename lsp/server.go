// Package lsp is the language server.
//
//	stream.go, server.go  messages, and the life of a session
//	handlers.go           each method, as a call of package feature
//	workspace.go          open documents and their analyses
//	publish.go            the background work that keeps diagnostics current
//	search.go             questions about all the workspace's files
//
// Requests are answered one at a time, in order, from an analysis of the text as
// it stands; if there is none yet, the request makes it or waits for it. A fault
// in one request fails that request alone.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// The methods that are newer than glsp.
const (
	methodInlayHint        = "textDocument/inlayHint"
	methodInlayHintRefresh = "workspace/inlayHint/refresh"
)

// The error codes that the protocol adds to JSON-RPC's.
const (
	codeNotInitialized = -32002
	codeRequestFailed  = -32803
)

type server struct {
	handler   protocol.Handler
	workspace *workspace
	publisher *publisher
	// shutDown says that the client has asked for the end, as it should before it exits.
	shutDown bool
}

// Serve runs one session on a stream, and closes it. It returns an error if the
// session ended without a shutdown request.
func Serve(rw io.ReadWriteCloser) error {
	s := &server{workspace: newWorkspace()}
	s.publisher = newPublisher(s.workspace)
	s.route()

	ctx, cancel := context.WithCancel(context.Background())
	conn := jsonrpc2.NewConn(ctx, newStream(rw), jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed())
	var background sync.WaitGroup
	background.Go(func() { s.publisher.run(ctx, conn) })
	<-conn.DisconnectNotify()
	cancel()
	background.Wait()
	if !s.shutDown {
		return errors.New("the session ended without a shutdown request")
	}
	return nil
}

func (s *server) handle(_ context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (result any, err error) {
	fail := func(code int64, message string) (any, error) {
		if request.Notif && code != jsonrpc2.CodeInternalError && code != jsonrpc2.CodeInvalidParams {
			return nil, nil // a notification that is not wanted is dropped
		}
		return nil, &jsonrpc2.Error{Code: code, Message: message}
	}
	defer func() {
		if cause := recover(); cause != nil {
			result, err = fail(jsonrpc2.CodeInternalError, fmt.Sprintf("internal error in %s: %v", request.Method, cause))
		}
	}()

	call := &glsp.Context{Method: request.Method, Params: json.RawMessage("{}")}
	if request.Params != nil {
		call.Params = *request.Params
	}
	known, wellFormed := true, true
	switch {
	case request.Method == protocol.MethodExit:
		return nil, conn.Close()
	case s.shutDown:
		return fail(jsonrpc2.CodeInvalidRequest, "the server has shut down")
	case !s.handler.IsInitialized() && request.Method != protocol.MethodInitialize:
		return fail(codeNotInitialized, "the server is not initialized")
	case request.Method == methodInlayHint:
		var params inlayHintParams
		if err = json.Unmarshal(call.Params, &params); err == nil {
			result, err = s.inlayHints(&params)
		} else {
			wellFormed = false
		}
	default:
		result, known, wellFormed, err = s.handler.Handle(call)
	}
	switch {
	case !known:
		return fail(jsonrpc2.CodeMethodNotFound, "method not supported: "+request.Method)
	case !wellFormed:
		return fail(jsonrpc2.CodeInvalidParams, fmt.Sprint(err))
	case err != nil:
		return fail(codeRequestFailed, err.Error())
	}
	return result, nil
}
