package components

// CachedTables returns for how many radii x has Verlet lists that are current.
func CachedTables[T any](x *Index[T]) (n int) {
	if c := x.lists.Load(); c != nil {
		for i := range c.tables {
			n += one(c.tables[i].current && c.tables[i].skinned)
		}
	}
	return n
}
