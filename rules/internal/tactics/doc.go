// Package tactics holds the rules that all systems have in common: paths and
// moves, facing, zones of control, declaring fire, the melee handshake, retreats,
// losses, lone leaders, parole marches, arrivals and objectives. Each is a
// function of a game, which a system's steps call with their own charts and rule ids.
package tactics
