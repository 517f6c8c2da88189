package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// MaxMessageSize is the size in bytes of the largest message that is read.
const MaxMessageSize = 256 << 20

// stream frames messages. The one that glsp's own server uses ends the session at
// a message that it cannot decode; this one answers it with an error and goes on.
type stream struct {
	in    *textproto.Reader
	mutex sync.Mutex
	out   io.Writer
	io.Closer
}

func newStream(rw io.ReadWriteCloser) *stream {
	return &stream{in: textproto.NewReader(bufio.NewReaderSize(rw, 1<<16)), out: rw, Closer: rw}
}

// ReadObject reads the next message that is well formed.
func (s *stream) ReadObject(v any) error {
	for {
		header, err := s.in.ReadMIMEHeader()
		if err != nil {
			return err
		}
		size, err := strconv.ParseUint(header.Get("Content-Length"), 10, 63)
		if err != nil {
			return fmt.Errorf("a message has no length: %w", err) // so the next cannot be found
		}
		var body bytes.Buffer
		if size > MaxMessageSize {
			if _, err = io.CopyN(io.Discard, s.in.R, int64(size)); err != nil {
				return err
			}
			err = fmt.Errorf("the message is larger than %d MiB", MaxMessageSize>>20)
		} else if _, err = io.CopyN(&body, s.in.R, int64(size)); err != nil {
			return err
		} else if err = json.Unmarshal(body.Bytes(), v); err == nil {
			return nil
		}
		if err := s.refuse(body.Bytes(), err); err != nil {
			return err
		}
	}
}

func (s *stream) refuse(body []byte, cause error) error {
	var request struct{ ID json.RawMessage }
	code := int64(jsonrpc2.CodeInvalidRequest)
	if json.Unmarshal(body, &request) != nil && !json.Valid(body) {
		code = jsonrpc2.CodeParseError
	}
	return s.WriteObject(map[string]any{"jsonrpc": "2.0", "id": request.ID, "error": jsonrpc2.Error{Code: code, Message: cause.Error()}})
}

// WriteObject writes a message.
func (s *stream) WriteObject(v any) error {
	var message bytes.Buffer
	if err := (jsonrpc2.VSCodeObjectCodec{}).WriteObject(&message, v); err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_, err := message.WriteTo(s.out)
	return err
}
