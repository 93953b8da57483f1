package mapview

import "testing"

// A panic on another goroutine would end the daemon, where one in the caller only costs a mail its map.
func TestAPanicWhileDrawingAheadReachesTheCaller(t *testing.T) {
	a := New().newAlbum(nil, nil) // There is no scene to draw.
	a.drawAhead(economies[0], 0)
	defer func() {
		if recover() == nil {
			t.Error("the panic was lost")
		}
	}()
	_, _ = a.overviewWithin(0, smallBudget)
}
