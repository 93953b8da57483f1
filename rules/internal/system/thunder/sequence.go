package thunder

import (
	"slices"

	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// steps lists every step under the name by which it is stored.
func steps() map[string]turn.Step {
	return map[string]turn.Step{
		"half": half{}, "half-end": halfEnd{},
		"movement": movement{}, "stride": stride{}, "line-up": lineUp{}, "close-ranks": closeRanks{}, "stack-test": stackTest{},
		"charges": charges{}, "handshake": handshake{}, "assault": assault{}, "onset": onset{}, "riposte": riposte{},
		"struggle": struggle{}, "decision": decision{}, "conquest": conquest{}, "aftermath": aftermath{},
		"defensive-fire": defensiveFire{}, "offensive-fire": offensiveFire{}, "reaction": reaction{}, "shot": shot{}, "deploy": deploy{},
		"waver": waver{}, "retreat": retreat{}, "baggage": baggage{}, "meeting": meeting{}, "flight": flight{}, "halt": halt{},
		"aftershock": aftershock{}, "wheel": wheel{}, "restack": restack{}, "shorten": shorten{}, "close-up": closeUp{},
		"stranded": stranded{}, "refuge": refuge{}, "rally": rally{}, "stampede": stampede{}, "displace": tactics.Displace{},
	}
}

// Begin implements turn.System (C-1.4).
func (s *system) Begin(g *turn.Game) {
	for i, standing := range s.scenario.Standing {
		g.Sides[i].Standing = standing
	}
	b := on(g)
	b.muster()
	b.faceFront()
	b.open()
}

// half is one side's half of a game turn (C-8.1a).
type half turn.Phase

func (h half) Run(g *turn.Game) {
	b := on(g)
	g.BeginTurn(h.Side)
	b.book.Settled = false
	clear(b.book.Doing)
	clear(b.book.Queue)
	g.Push(slices.Concat(
		b.commandPhase(h.Side),
		[]turn.Step{
			movement{Side: h.Side},
			turn.Pause{Side: h.Side, After: "melee", Kind: "exploit"},
			movement{Side: h.Side, Again: true},
			lineUp(h),
		},
		b.afterMovement(h.Side),
		[]turn.Step{
			closeRanks(h),
			defensiveFire(h),
			turn.Pause{Side: h.Side, After: "movement", Kind: "targets"},
			offensiveFire(h),
			turn.CloseSheet{Side: h.Side},
			stackTest{},
			rally(h),
			halfEnd(h),
		},
	)...)
}

// halfEnd closes a side's half.
type halfEnd turn.Phase

func (h halfEnd) Run(g *turn.Game) {
	g.House.TurnEnd(g, h.Side)
	on(g).handOver(h.Side)
}
