package outbox

import (
	"slices"
	"testing"
	"time"
)

func TestMailsGoAsSoonAsTheCapsAllow(t *testing.T) {
	for _, test := range []struct {
		caps Caps
		want []int64
	}{
		{Caps{}, []int64{0, 0, 0, 0, 0, 0}},
		{Caps{PerMinute: 2}, []int64{0, 0, 61, 61, 122, 122}},
		{Caps{PerDay: 4}, []int64{0, 0, 0, 0, 86401, 86401}},
		{Caps{PerMinute: 2, PerDay: 3}, []int64{0, 0, 61, 86401, 86401, 86462}},
	} {
		var log sendLog
		var got []int64
		for now := time.Unix(0, 0); len(got) < len(test.want); {
			now = test.caps.next(log, now)
			log, got = test.caps.add(log, now), append(got, now.Unix())
		}
		if !slices.Equal(got, test.want) || len(log) > 4 {
			t.Errorf("%+v: sent at %v with a log of %d, want %v", test.caps, got, len(log), test.want)
		}
	}
}

func TestClockSetBack(t *testing.T) {
	if got := (Caps{PerMinute: 1}).next(sendLog{1e6}, time.Unix(100, 0)).Unix(); got != 161 {
		t.Errorf("the next mail goes at %d, want 161", got)
	}
}
