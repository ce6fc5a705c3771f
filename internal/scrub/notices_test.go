package scrub

import (
	"strings"
	"testing"
)

func TestNotices(t *testing.T) {
	const mit = `Copyright (c) 2024 Jane Doe
Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files, to deal in the Software
without restriction.`
	for comments, want := range map[string]string{
		"Made in Blender\n" + mit + "\nAsk the client about the roof": mit,
		"Author: Jo\nClient: Acme\nLicence: CC BY 4.0":                "Author: Jo\nLicence: CC BY 4.0",
		"Author: Jo\nfrom /home/jo/licensed/a.blend":                  "",
		`© Jo, from "C:\My Files\a b\c.max" and ~/d.blend`:            `© Jo, from "... and ...`,
		"(C) Jo / Al, https://example.org/terms?key=1":                "(C) Jo / Al, https://example.org/terms",
	} {
		if got := strings.Join(Notices(strings.Split(comments, "\n")), "\n"); got != want {
			t.Errorf("%q gives %q, want %q", comments, got, want)
		}
	}
}

func TestWGSL(t *testing.T) {
	const shader = "\ufeff/* SECRET /* SECRET */\r\n * (c) Jo\r\n */\r\nfn a() -> f32 { // SECRET /*\r\n  return/* // SECRET */1.0 / 2.0;\r\n}//"
	const want = "// (c) Jo\nfn a() -> f32 {\n  return 1.0 / 2.0;\n}\n"
	if got := WGSL([]byte(shader)); string(got) != want || string(WGSL(got)) != want {
		t.Errorf("got %q", got)
	}
}

func TestTOMLNotices(t *testing.T) {
	if got := TOMLNotices([]byte("# SECRET\r\n## (c) Jo\r\n[a] # SECRET\r\nb = '# (c) SECRET' # Licence: MIT\r\n")); string(got) != "# (c) Jo\n# Licence: MIT\n" {
		t.Errorf("got %q", got)
	}
}
