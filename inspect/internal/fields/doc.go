// Package fields shows a Go value of any type as a tree of text, and sets one
// leaf of it from text.
//
// Every leaf is text, so NaN, the infinities and 64-bit integers come back as
// they went, whatever carries them. Of a value's methods, only String and Validate
// are called, on a copy. Pointers and interfaces stand for what they hold, and add
// nothing to a path.
package fields
