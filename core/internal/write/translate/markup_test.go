package translate

import "testing"

func TestMarkupProblem(t *testing.T) {
	for _, c := range []struct{ source, translation, want string }{
		{"{0} of {1}", "{1} içinde {0}", ""},
		{"{0} of {0}", "{0}", "lacks {0}"},
		{"Press {ES_ACCEPT}", "{ES_KABUL} bas", "lacks {ES_ACCEPT}, and adds {ES_KABUL}"},
		{`<font color="#f00">Red</font>`, `<font color="#f00">Kırmızı`, "lacks </font>"},
		{`//[GUARD]\\//(0,2.4)\\Stop`, `//[GUARD]\\//(0,2,4)\\Dur`, `lacks //(0,2.4)\\, and adds //(0,2,4)\\`},
		{`//{Guard}\\Stop`, `//{Muhafız}\\Dur`, ""},
		{"Long", "Uzun<br>bir &amp; satır", ""},
		{"1 < 2 > 0, R&D; http://a", "yok", ""},
	} {
		if got := MarkupProblem(c.source, c.translation); got != c.want {
			t.Errorf("%q as %q: got %q, want %q", c.source, c.translation, got, c.want)
		}
	}
}
