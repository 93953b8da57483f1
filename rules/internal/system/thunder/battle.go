package thunder

import (
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// battle is one game under these rules, divided into parts by what they do. Steps and hooks get it from on, and call its parts.
// A part names in its fields all that it uses. It uses only parts that are listed above it here, so there is no circle.
type battle struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	state    *battleState
	command  *commandState

	units       unitRules
	chain       chainRules
	orders      orderRules
	radius      radiusRules
	limits      limitRules
	missions    missionRules
	couriers    courierRules
	initiative  initiativeRules
	sight       sightRules
	supply      supplyRules
	targets     targetRules
	losses      lossRules
	morale      moraleRules
	stoppage    stoppageRules
	arrivals    arrivalRules
	leaders     leaderRules
	mobility    mobilityRules
	stacking    stackRules
	movement    movementRules
	retreats    retreatRules
	fire        fireRules
	closeCombat closeCombatRules
	rally       rallyRules
	victory     victoryRules
	setUp       setUpRules
	views       viewRules
	staff       staffRules
}

// on returns a game's battle. That is kept inside the game's state, so on allocates nothing.
// The parts are connected when a game, or a copy of one, is first used.
func on(g *turn.Game) *battle {
	state := g.SystemStates["thunder"].(*battleState)
	if state.battle.game != g {
		state.battle.connect(g, g.System.(*system), state, g.SystemStates["thunder.orders"].(*commandState))
	}
	return &state.battle
}

func (b *battle) connect(g *turn.Game, s *system, state *battleState, command *commandState) {
	b.game, b.charts, b.scenario, b.state, b.command = g, s.charts, s.scenario, state, command
	b.units = unitRules{g, s.charts, s.scenario, state}
	b.chain = chainRules{g, s.charts, s.scenario, command, &b.units}
	b.orders = orderRules{g, s.charts, s.scenario, command, &b.units, &b.chain}
	b.radius = radiusRules{g, s.charts, s.scenario, command, &s.radii, &b.units, &b.chain, &b.orders}
	b.limits = limitRules{g, s.charts, s.scenario, command, &b.units, &b.chain, &b.orders, &b.radius}
	b.missions = missionRules{g, s.charts, s.scenario, command, &b.units, &b.chain, &b.orders, &b.radius}
	b.couriers = courierRules{g, s.charts, s.scenario, command, &b.chain, &b.orders, &b.radius, &b.missions}
	b.initiative = initiativeRules{g, command, &b.chain, &b.orders, &b.missions}
	b.sight = sightRules{g, s.charts}
	b.supply = supplyRules{g, s.charts, s.scenario, state, &b.units, &b.chain}
	b.targets = targetRules{g, s.charts, s.scenario, &b.units, &b.sight, &b.supply}
	b.losses = lossRules{g, s.charts, state, &b.units, &b.chain}
	b.morale = moraleRules{g, s.charts, &b.units, &b.chain, &b.losses}
	b.stoppage = stoppageRules{g, s.charts, s.scenario, command, &b.units, &b.chain, &b.orders, &b.losses}
	b.arrivals = arrivalRules{g, s.scenario, command, s.given, &b.missions}
	b.leaders = leaderRules{g, s.charts, s.scenario, command, &b.chain, &b.losses, &b.arrivals}
	b.mobility = mobilityRules{g, s.charts, state, &b.units}
	b.stacking = stackRules{g, state, &b.units, &b.morale, &b.leaders, &b.mobility}
	b.movement = movementRules{g, s.charts, s.scenario, state, command, &b.units, &b.chain, &b.radius, &b.limits, &b.targets, &b.losses, &b.morale, &b.mobility, &b.stacking}
	b.retreats = retreatRules{g, &b.units, &b.chain, &b.losses, &b.morale, &b.mobility}
	b.fire = fireRules{g, s.charts, &b.units, &b.orders, &b.supply, &b.targets, &b.losses, &b.morale, &b.leaders}
	b.closeCombat = closeCombatRules{g, s.charts, &b.units, &b.chain, &b.sight, &b.targets, &b.morale}
	b.rally = rallyRules{g, s.charts, state, &b.units, &b.chain, &b.radius, &b.morale, &b.stacking}
	b.victory = victoryRules{g, s.scenario, state, command, &b.units}
	b.setUp = setUpRules{g, s.scenario, command, s.given, &b.units, &b.chain, &b.radius, &b.missions}
	b.views = viewRules{g, s.charts, s.scenario, state, command, &b.units, &b.chain, &b.orders, &b.limits, &b.supply, &b.arrivals, &b.victory}
	b.staff = staffRules{g, s.charts, s.scenario, command, s.plans, &b.units, &b.chain, &b.orders, &b.radius, &b.limits, &b.missions, &b.supply, &b.targets, &b.mobility}
}

// mp is one movement point and fp one fire point, in the fractions by which the charts count them.
const mp, fp = charts.MP, charts.FP
