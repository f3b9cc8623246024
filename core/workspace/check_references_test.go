package workspace_test

import "testing"

func TestAModIsNotBlamedForWhatTheGamesOwnCopyLacksToo(t *testing.T) {
	const mod = "chunk1patch10.rpkg; adds $H; needs $N"
	for name, c := range map[string]struct{ official, want string }{
		"the copy that loads needs it too": {"chunk1patch1.rpkg; adds $H; needs $N; ", ""},
		"only an older copy needed it": {
			"chunk1patch1.rpkg; adds $H; needs $N; chunk1patch2.rpkg; adds $H; ", "reference-missing",
		},
		"only another resource needs it": {"chunk1patch1.rpkg; adds $V; needs $N; ", "reference-missing"},
		"a patch that does not load has it": {
			"chunk1patch1.rpkg; adds $H; needs $N; chunk1patch400.rpkg; adds $N; ",
			"patch-above-level reference-missing",
		},
	} {
		equal(t, name, codesOf(checked(t, openGame(t, withMods(c.official+mod))).Findings), c.want)
	}
}
