package play

import (
	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// tellOfCorrections tells each person once, in a game that began under another version of the rules, that they have
// been corrected. It goes by his address, since he may hold two seats. A finished game has nothing more to be ruled.
func tellOfCorrections(m *Match, st *table.Seat, msg *Message) error {
	if m.wasOver && m.Over() {
		return nil
	}
	start, err := m.Journal.Entry(0)
	if err != nil || start.Rules == rules.Version {
		return err
	}
	key, told := "rules/"+st.Address, ""
	if err := m.getData(key, &told); err != nil || told == rules.Version {
		return err
	}
	msg.tell(help.Corrected)
	return m.putData(key, rules.Version)
}
