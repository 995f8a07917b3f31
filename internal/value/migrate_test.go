package value_test

import (
	"bytes"
	"errors"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/value"
)

type (
	coin       struct{ Pence int32 }
	money      struct{ Amount int64 }
	box[T any] struct{ Of T }
)

func mint(c coin) money { return money{10 * int64(c.Pence)} }

// migrated encodes old, and decodes it as a New.
func migrated[New, Old any](t *testing.T, old *Old, migrations ...*value.Migration) (*New, error) {
	t.Helper()
	parts, err := new(value.Encoder).Encode([]value.Run{value.Of(old)}, value.AnyType)
	require.NoError(t, err)
	var types value.Types
	for _, m := range migrations {
		types = types.WithMigration(m)
	}
	runs, err := new(value.Decoder).Decode(bytes.Join(parts, nil), types, reflect.TypeFor[New]())
	if err != nil {
		return nil, err
	}
	return &value.Values[New](runs[0])[0], nil
}

type purse[T comparable] struct {
	One, Two *T
	List     []T
	Pair     [2]T
	ByName   map[string]T
	Names    map[T]string
	Boxed    map[int]any
}

func TestAMigrationAppliesWhereverItsTypeStands(t *testing.T) {
	old := purse[coin]{List: []coin{{1}, {2}}, Pair: [2]coin{{3}, {4}}, ByName: map[string]coin{"a": {5}},
		Names: map[coin]string{{6}: "b", {7}: "c"}, Boxed: map[int]any{1: coin{8}, 2: &coin{9}, 3: []any{coin{10}}}}
	old.One, old.Two = &old.List[1], &old.Pair[0]
	got, err := migrated[purse[money]](t, &old, value.NewMigration("coin", mint))
	require.NoError(t, err)
	require.Equal(t, purse[money]{&money{20}, &money{30}, []money{{10}, {20}}, [2]money{{30}, {40}}, map[string]money{"a": {50}},
		map[money]string{{60}: "b", {70}: "c"}, map[int]any{1: money{80}, 2: &money{90}, 3: []any{money{100}}}}, *got)
	require.Same(t, &got.List[1], got.One)
	require.Same(t, &got.Pair[0], got.Two)
}

func TestConvertSeesAllThatItsOldRefersTo(t *testing.T) {
	type till struct {
		Coins map[string]coin
		Last  *coin
	}
	type oldTill struct {
		Coins map[string]money
		Last  *money
	}
	type total int64
	shared := till{map[string]coin{"a": {1}}, &coin{2}}
	old := struct {
		Coins map[string]coin
		Last  *coin
		Tills []any
	}{shared.Coins, shared.Last, []any{shared}}
	got, err := migrated[struct {
		Coins map[string]money
		Last  *money
		Tills []any
	}](t, &old, value.NewMigration("till", func(o oldTill) total { return total(o.Coins["a"].Amount + o.Last.Amount) }), value.NewMigration("coin", mint))
	require.NoError(t, err)
	require.Equal(t, []any{total(30)}, got.Tills)
}

func TestTheOldThatFitsIsChosen(t *testing.T) {
	type (
		narrow struct{ Pence int16 }
		richer struct {
			Pence int32
			Bank  string
		}
		pounds float64
	)
	fromNarrow := value.NewMigration("coin", func(narrow) richer { return richer{Bank: "narrow"} })
	fromCoin := value.NewMigration("value_test.coin", func(c coin) richer { return richer{c.Pence, "default"} })
	got, err := migrated[richer](t, &coin{3}, fromNarrow, fromCoin)
	require.NoError(t, err)
	require.Equal(t, richer{3, "default"}, *got)

	got, err = migrated[richer](t, &coin{3}, fromNarrow)
	require.NoError(t, err)
	require.Equal(t, richer{Pence: 3}, *got, "none fits, so the file's fields are taken as they are")

	type same struct{ Pence int32 }
	kept, err := migrated[same](t, &coin{3}, value.NewMigration("coin", func(coin) same { return same{} }))
	require.NoError(t, err)
	require.Equal(t, same{3}, *kept, "New fits")

	chained, err := migrated[box[any]](t, &box[any]{coin{3}},
		value.NewMigration("coin", func(m money) pounds { return pounds(m.Amount) / 100 }), value.NewMigration("coin", mint))
	require.NoError(t, err)
	require.Equal(t, pounds(0.3), chained.Of)

	outer := value.NewMigration("box", func(box[coin]) box[money] { return box[money]{money{-1}} })
	boxed, err := migrated[box[money]](t, &box[coin]{}, value.NewMigration("coin", mint), outer)
	require.NoError(t, err)
	require.Equal(t, money{-1}, boxed.Of, "an Old that fits as it is comes before a New that needs a migration inside")

	type flag struct{}
	flags, err := migrated[[]box[money]](t, &[]box[flag]{{}, {}}, value.NewMigration("flag", func(flag) money { return money{1} }))
	require.NoError(t, err)
	require.Equal(t, []box[money]{{money{1}}, {money{1}}}, *flags)
}

func TestAMigrationThatCannotBeMadeIsAnError(t *testing.T) {
	cause := errors.New("no change")
	_, err := migrated[money](t, &coin{}, value.NewMigration("coin", func(coin) money { panic(cause) }))
	require.ErrorIs(t, err, cause)
	require.ErrorContains(t, err, "from value_test.coin to value_test.money")

	type pointing[T any] struct {
		Coin  T
		Pence *int32
	}
	old := pointing[coin]{Coin: coin{1}}
	old.Pence = &old.Coin.Pence
	_, err = migrated[pointing[money]](t, &old, value.NewMigration("coin", mint))
	require.ErrorIs(t, err, value.ErrChangedType)
	require.ErrorContains(t, err, "field Pence")
}

func TestNamesAreMatchedInsideTypeArguments(t *testing.T) {
	type local struct{}
	const here = "github.com/tactus/tactus/internal/value_test"
	types := value.Types{}.With(reflect.TypeFor[box[money]](), "crate[cash]").With(reflect.TypeFor[money](), "coin", "bank.note").
		With(reflect.TypeFor[box[map[int]*money]]()).With(reflect.TypeFor[box[local]]())
	for name, want := range map[string]reflect.Type{
		"value_test.box[" + here + ".coin]":           reflect.TypeFor[box[money]](),
		"value_test.box[example.com/bank/v2.note·3]":  reflect.TypeFor[box[money]](),
		"value_test.box[moved/value_test.money]":      reflect.TypeFor[box[money]](),
		"main.crate[main.cash]":                       reflect.TypeFor[box[money]](),
		"value_test.box[map[int]*main.coin]":          reflect.TypeFor[box[map[int]*money]](),
		"value_test.box[" + here + ".local·99]":       reflect.TypeFor[box[local]](),
		"value_test.box[example.com/shop.note]":       nil,
		"value_test.box[example.com/other.money]":     nil,
		"value_test.box[[]" + here + ".money]":        nil,
		"value_test.box[" + here + ".money," + "int]": nil,
		"[": nil,
		"":  nil,
	} {
		found := types.Find([]value.TypeName{{Name: name}})
		if want == nil {
			require.Empty(t, found, name)
		} else {
			require.Equal(t, []reflect.Type{want}, found, name)
		}
	}
}

func FuzzMigration(f *testing.F) {
	type holding[T comparable] struct {
		Purse  purse[T]
		Bundle value.Bundle[int]
	}
	old := holding[coin]{purse[coin]{List: []coin{{1}, {2}}, Names: map[coin]string{{6}: "b"}, Boxed: map[int]any{1: coin{8}, 2: &coin{9}}},
		value.NewBundle([]any{coin{3}, []any{coin{4}}}, new(int))}
	old.Purse.One = &old.Purse.List[1]
	parts, err := new(value.Encoder).Encode([]value.Run{value.Of(&old)}, value.AnyType)
	require.NoError(f, err)
	f.Add(bytes.Join(parts, nil))
	types := value.Types{}.WithMigration(value.NewMigration("coin", mint))
	f.Fuzz(func(t *testing.T, message []byte) {
		runs, err := new(value.Decoder).Decode(message, types, reflect.TypeFor[holding[money]]())
		if err != nil {
			return
		}
		twins := value.Blank(runs)
		_, err = value.Copy(twins, runs, value.AnyType)
		require.NoError(t, err)
		want, wantErr := value.Hash(runs, value.AnyType)
		got, gotErr := value.Hash(twins, value.AnyType)
		require.Equal(t, wantErr, gotErr)
		require.Equal(t, want, got)
	})
}
