// Package thunder is the rule system of "Thunder at the Crossroads": brigades on hexes in half-hour turns,
// with written orders and hidden losses. RULES.md states each rule under its id. Its chapters are in these files:
//
//	Turn, visibility, secrecy           sequence, secrets, view
//	Strength, fire levels, wrecking     strength
//	Formations, facing, stacking, ZOC   stacking, facing, hexes
//	Movement and reinforcements         movement, movement_mobility
//	Extended lines                      extensions
//	Line of sight                       sight
//	Fire                                fire, fire_targets, fire_shot
//	Artillery, ammunition, supply       artillery
//	Stragglers                          losses, rally
//	Morale, retreat, rally              morale, retreat, retreat_move, rally
//	Close combat                        closecombat, closecombat_fight
//	Leaders                             leaders, leaders_succession
//	The command phase                   command
//	Radius and headquarters             command_chain, radius, command_limits, command_strays, command_compelled
//	Orders                              orders, orders_directives, orders_couriers, orders_missions, command_sheet
//	Initiative, stoppage, retreat       initiative, stoppage
//	Variants, setting up                setup, and package scenario
//	Victory                             victory
//	Arrivals                            arrivals, arrivals_variants, bounds, camp
//
// Start with sequence.go, which lists the steps of a turn, and battle.go, which lists the parts that the steps call.
// thunder.go joins the system to the engine, state.go has what a game stores and the referee's edits to it,
// and verbs.go has the words of a sheet. The staff files advise a player, and package charts holds the printed tables.
package thunder
