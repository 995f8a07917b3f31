// Package netcode plays one game on 2 to 8 peers that exchange only their input.
// No peer waits for another: it predicts that a missing input repeats, and rolls
// back when that was wrong.
//
//   - Join a match: [NewSession], then [Session.Tick] in place of the loop's Tick.
//   - Read the players' input in a step: the resource [Inputs].
//   - Show or sound what a step did: phases.OnPredicted and phases.OnConfirmed.
//   - Record a match, or save a step of it: replay.Record and [Session.History].
//   - Watch a recording, or load such a save: [Watch].
//   - Show the state of the connection: [Session.Stats].
//   - Learn why a match ended: [Desync] and [Disconnect].
//
// Only FixedUpdate may write the scene, and only from the scene, the inputs and
// the runtime's random streams; replay.Check tests that.
//
// Packets are authenticated with HMAC-SHA256, and are not encrypted. Whoever has
// the key is trusted to be the player that it claims. Finding the peers, sharing
// the key and getting through a NAT are left to the game.
package netcode
