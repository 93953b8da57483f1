// Package tactics holds the rules that the systems have in common: paths and moves, facing, zones of control,
// declaring fire, retreat before melee, retreats, losses, lone leaders, parole marches, arrivals and objectives.
// Each is a function of a *turn.Game, which a system's steps call with their own charts and rule ids.
package tactics
