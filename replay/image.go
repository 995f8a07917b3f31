package replay

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
	"github.com/tactus/tactus/replay/internal/container"
)

// image is a whole run as read from a file, and not yet decoded. A checkpoint is
// one, and a recording begins with one. Its events and its scene are one graph,
// so what they share stays shared.
type image struct {
	message []byte
	v1Run   []byte // in version 1, message is the scene alone; nil in later ones
}

// packImage is called between frames, with the run's scene or a copy of an earlier
// one. Its record does not refer to that.
func (p parts) packImage(from *store.Store, state run.State) (container.Record, error) {
	scene, err := from.State()
	err = cmp.Or(err, from.CheckSavable())
	if err != nil {
		return container.Record{}, err
	}
	saved := savedImage{Run: p.saveRun(state), Free: nilIfEmpty(scene.Free), Removed: p.store().RemovedSinceStart(scene.Resources)}
	runs := []value.Run{value.Of(&saved)}
	for _, t := range scene.Tables {
		saved.Tables = append(saved.Tables, savedTable{t.Target, t.Entities, len(t.Columns)})
		runs = append(runs, t.Columns...)
	}
	for _, links := range scene.Links {
		saved.Links = append(saved.Links, savedLinks{links.Pairs})
		runs = append(runs, links.Values)
	}
	message, err := new(value.Encoder).Encode(append(runs, scene.Resources...), p.eventTypes(value.Types{}))
	if root := new(value.RootError); errors.As(err, &root) && root.Type == runs[0].Type() {
		err = inEvent(err)
	}
	if err != nil {
		return container.Record{}, err
	}
	return container.PackOn(p.store().Workers, imageRecord, message...)
}

func (p parts) saveRun(state run.State) savedRun {
	saved := savedRun{
		Clock: savedClock(state.Clock), Seed: state.Seed, Step: state.Step, Elapsed: state.Elapsed,
		Updates: state.Updates, LateUpdates: state.LateUpdates,
		Off: nilIfEmpty(state.Off), Held: slices.Sorted(slices.Values(slices.Concat(state.InState, state.Reduced))), Inbox: nilIfEmpty(state.Inbox),
		Transitions: p.runtime.Transitions(),
	}
	for _, u := range state.Unread {
		saved.Unread = append(saved.Unread, savedUnread{u.Reader, u.Events})
	}
	for _, d := range state.Delayed {
		if p.runtime.CheckReader(d.Event) == nil {
			saved.Delayed = append(saved.Delayed, savedDelayed{d.Step, d.Event})
		} else if digest, err := d.Digest(); err == nil { // one that cannot be hashed is in no checksum either
			saved.Delayed = append(saved.Delayed, savedDelayed{d.Step, digest})
		}
	}
	return saved
}

// nilIfEmpty lets equal runs make equal files.
func nilIfEmpty[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

// state is the reverse of saveRun.
func (saved *savedRun) state() run.State {
	state := run.State{Clock: run.Clock(saved.Clock), Inbox: saved.Inbox, SystemState: run.SystemState{
		Progress: run.Progress{Step: saved.Step, Elapsed: saved.Elapsed, Updates: saved.Updates, LateUpdates: saved.LateUpdates},
		Seed:     saved.Seed, Off: saved.Off, InState: saved.Held, Reduced: saved.Held,
	}}
	for _, u := range saved.Unread {
		state.Unread = append(state.Unread, run.Unread{Reader: u.Reader, Events: u.Events})
	}
	for _, d := range saved.Delayed {
		state.Delayed = append(state.Delayed, run.Delayed{Step: d.Step, Event: d.Event})
	}
	return state
}

func readImage(in *container.Reader) (img image, err error) {
	if in.Version == 1 {
		return readV1Image(in)
	}
	img.message, err = expect(in, imageRecord)
	return img, err
}

func expect(in *container.Reader, want container.Kind) ([]byte, error) {
	kind, record, err := in.Next()
	if err == nil && kind != want {
		return nil, fmt.Errorf("%w: a record of kind %d stands where one of kind %d belongs", ErrDamaged, kind, want)
	}
	return record, err
}

// loadImage is called between frames.
func (p parts) loadImage(img image, how loading) error {
	if params := p.runtime.Branch.Params; params != nil && !how.exact {
		how.kept = append(how.kept, params)
	}
	saved, runs, err := p.decodeImage(img, how)
	if err != nil {
		return err
	}
	scene, err := saved.scene(runs)
	if err != nil {
		return err
	}
	state := saved.Run.state()
	if err := state.Clock.Check(); err != nil {
		return damaged(err)
	}
	for _, event := range state.Inbox {
		if event == nil {
			return errNilEvent
		}
		if err := p.runtime.CheckReader(event); err != nil {
			return err
		}
	}
	if how.exact {
		state.Inbox = nil
	}
	if len(how.kept) > 0 {
		state.Seed = p.runtime.Seed
	}
	changed := p.keepResources(&scene, saved.Removed, how)
	// The scene gets a copy of what was decoded, and the events must share with that.
	events := []value.Run{value.Elements(state.Inbox), value.Elements(state.Delayed)}
	for _, u := range state.Unread {
		events = append(events, value.Elements(u.Events))
	}
	goesBack := state.Step < p.runtime.Step()
	if err := p.inner.Install(state, func() error { return p.store().SetState(scene, events...) }); err != nil {
		return err
	}
	if goesBack {
		p.store().UnfreezeSinceStart()
	}
	p.runtime.FollowRenames(saved.Run.Transitions, saved.Run.Held, scene.Keep)
	if notify := p.runtime.Branch.Changed; changed && notify != nil {
		notify()
	}
	return nil
}

// decodeImage returns the image's first run, and the others.
func (p parts) decodeImage(img image, how loading) (*savedImage, []value.Run, error) {
	types := p.eventTypes(p.store().Known())
	for _, t := range how.kept {
		types = types.With(t)
	}
	if img.v1Run != nil {
		return p.decodeV1Image(img, types)
	}
	runs, err := (&value.Decoder{More: p.sceneTypes}).Decode(img.message, types, reflect.TypeFor[savedImage]())
	if err != nil {
		return nil, nil, err
	}
	saved, err := only[savedImage](runs[:1])
	return saved, runs[1:], err
}

// scene deals out the runs to the tables, the links and the resources.
func (saved *savedImage) scene(runs []value.Run) (store.State, error) {
	state := store.State{Free: saved.Free}
	for _, t := range saved.Tables {
		if t.Columns < 0 || t.Columns > len(runs) {
			return state, damaged(errors.New("a table lacks its columns"))
		}
		state.Tables = append(state.Tables, store.TableState{Target: t.Target, Entities: t.Entities, Columns: runs[:t.Columns]})
		runs = runs[t.Columns:]
	}
	if len(saved.Links) > len(runs) {
		return state, damaged(errors.New("links lack their values"))
	}
	for i, links := range saved.Links {
		state.Links = append(state.Links, store.LinkState{Pairs: links.Pairs, Values: runs[i]})
	}
	state.Resources = runs[len(saved.Links):]
	return state, nil
}
