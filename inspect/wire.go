package inspect

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/tactus/tactus/inspect/internal/play"
	"github.com/tactus/tactus/loop"
)

const maxBody = 64 << 10

// failure is an error that knows its HTTP status.
type failure struct {
	status int
	error
}

func (f failure) Unwrap() error { return f.error }

func fail(status int, format string, args ...any) error {
	return failure{status, fmt.Errorf("inspect: "+format, args...)}
}

func replyError(w http.ResponseWriter, err error) {
	f := failure{status: http.StatusInternalServerError}
	if errors.As(err, new(play.Refusal)) || errors.Is(err, loop.ErrNotRunning) {
		f.status = http.StatusConflict
	} else {
		errors.As(err, &f)
	}
	body, _ := json.Marshal(map[string]string{"error": err.Error()}) // strings cannot fail
	send(w, f.status, "application/json", append(body, '\n'))
}

// reply sends v, or returns the error that came instead of it.
func reply[T any](w http.ResponseWriter, v T, err error) error {
	if err != nil {
		return err
	}
	body := bodies.Get().(*bytes.Buffer)
	defer bodies.Put(body)
	body.Reset()
	err = json.NewEncoder(body).Encode(v)
	if err == nil {
		send(w, http.StatusOK, "application/json", body.Bytes())
	}
	return err
}

// bodies keeps an open page from making megabytes of garbage a second.
var bodies = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// send is never called while the loop is held, so a client that stops reading
// costs only the memory of its answer, until the deadline.
func send(w http.ResponseWriter, status int, contentType string, body []byte) {
	const slowestBytesPerSecond = 1 << 20
	patience := clientPatience + time.Duration(len(body)/slowestBytesPerSecond)*time.Second
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(patience)) // a wrapped writer may not take one
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // there is nobody to tell
}

// decode reads a request's body. An empty one is an empty object.
func decode[T any](w http.ResponseWriter, r *http.Request) (v T, err error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return v, fail(http.StatusRequestEntityTooLarge, "the body is larger than %d bytes", maxBody)
	case err != nil:
		return v, fail(http.StatusBadRequest, "cannot read the body: %w", err)
	case len(bytes.TrimSpace(body)) == 0:
		return v, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&v); err != nil {
		return v, fail(http.StatusBadRequest, "the body is not the JSON object that this route takes: %w", err)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return v, fail(http.StatusBadRequest, "the body goes on after its JSON object")
	}
	return v, nil
}

// literal is a JSON string, number or bool as the client wrote it, so that no
// digit is lost to a float64.
type literal string

func (l *literal) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, (*string)(l))
	case '{', '[', 'n':
		return fmt.Errorf("%.40s is not a string, a number or a bool", data)
	default:
		*l = literal(data)
		return nil
	}
}

// wholeNumber reads the named argument.
func wholeNumber(name, text string, most uint64) (uint64, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n > most {
		return 0, fail(http.StatusBadRequest, "%s must be a whole number from 0 to %d, not %.40q", name, most, text)
	}
	return n, nil
}

// parameter reads a whole number from the query.
func parameter(r *http.Request, name string, unset, most int) (int, error) {
	n, err := wholeNumber(name, cmp.Or(r.URL.Query().Get(name), strconv.Itoa(unset)), uint64(most))
	return int(n), err
}
