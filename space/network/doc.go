// Package network makes networks of links between entities, and connects them
// to the graph packages of gonum.
//
//   - [SmallWorld], [Random] and [Preferential] link entities at random.
//   - [Link] links them like the nodes of any gonum graph, such as one from [ReadEdgeList].
//   - [Directed] and [Undirected] copy links into a gonum graph, for its paths and centralities.
//
// Every call takes the entities as a slice, in which node i is nodes[i]. An
// undirected edge is two links, one each way, so [ecs.Targets] gives a node's
// neighbours. Links are made in order of source, then of target, and depend only
// on the arguments: not on map order, nor on the processor. A call that returns
// an error has made no links. Time and memory grow with the edges.
//
// gonum's centralities are in a package that is also called network, so import one
// under another name.
package network
