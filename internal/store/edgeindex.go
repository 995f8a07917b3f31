package store

// A list longer than longList gets an index once it has been searched
// searchesPerIndex times, which cost about as much as making one.
const (
	longList         = 256
	searchesPerIndex = 64
)

// edgeIndex finds an edge of one list by its other end, so that a link between
// two hubs takes constant time. It is dropped when the list closes its gaps.
type edgeIndex struct {
	searches int
	places   map[uint32]uint32 // where in the list each edge is; nil until searches is high enough
}

// find returns the slot of the edge from one id to another. It may write to a.
func (a *adjacency) find(id, other uint32) (slot uint32, found bool) {
	list := a.of(id)
	if len(list) > longList {
		if places := a.searched(id, list); places != nil {
			i, found := places[other]
			return list[i].slot, found
		}
	}
	for _, e := range list {
		if e.other == other {
			return e.slot, true
		}
	}
	return 0, false
}

// searched counts a search of a long list, and returns its index if it has one by now.
func (a *adjacency) searched(id uint32, list []edge) map[uint32]uint32 {
	x := a.indexes[id]
	if x == nil {
		if a.indexes == nil {
			a.indexes = map[uint32]*edgeIndex{}
		}
		x = new(edgeIndex)
		a.indexes[id] = x
	}
	x.searches++
	if x.searches == searchesPerIndex {
		x.places = make(map[uint32]uint32, len(list))
		for i, e := range list {
			if e.other != 0 {
				x.places[e.other] = uint32(i)
			}
		}
	}
	return x.places
}

// placesIn returns the index of a list of this length, or nil.
func (a *adjacency) placesIn(id uint32, length int) map[uint32]uint32 {
	if length <= longList || a.indexes[id] == nil {
		return nil
	}
	return a.indexes[id].places
}
