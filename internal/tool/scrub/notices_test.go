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
	const sketchfab = "This work is based on \"Rock\" by Jo (https://example.org/jo)\nlicensed under CC-BY-4.0\nCredit: Museum"
	const mozilla = `This Source Code Form is subject to the terms of the Mozilla Public
License, v. 2.0. If a copy of the MPL was not distributed with this
file, You can obtain one at https://mozilla.org/MPL/2.0/.`
	for comments, want := range map[string]string{
		"Made in Blender\n" + mit + "\nAsk the client about the roof":                                        mit,
		"Author: Jo\nClient: Acme\nLicence: CC BY 4.0":                                                       "Author: Jo\nLicence: CC BY 4.0",
		"Author: Jo\nfrom /home/jo/licensed/a.blend":                                                         "",
		`© Jo, from "C:\My Files\a b\c.max" and ~/d.blend`:                                                   `© Jo, from "... and ...`,
		"lerp(a, b) * length(c) For The Client\nnormalize(c) is cheap\nTODO (a) fix (b) cut (c) do not tell": "",
		"Metashape license key 1234\nlicence plate AB12\nlicensed to Acme\nbuy a license first":              "",
		"(c) bob_3d\nModel (c) 2020\nMIT License\nSPDX-License-Identifier: 0BSD\nLicense GPLv3":              "(c) bob_3d\nModel (c) 2020\nMIT License\nSPDX-License-Identifier: 0BSD\nLicense GPLv3",
		"Copyright (c) 2021\n  Jo and Al\nFor Acme":                                                          "Copyright (c) 2021\nJo and Al",
		sketchfab + "\nFor Acme":                       sketchfab,
		mozilla + "\nFor Acme":                         mozilla,
		`© Jo, ../a/b.obj, %USERPROFILE%\c`:            `© Jo, ...`,
		"(C) Jo / Al, https://example.org/terms?key=1": "(C) Jo / Al, https://example.org/terms",
	} {
		if got := strings.Join(Notices(strings.Split(comments, "\n")), "\n"); got != want {
			t.Errorf("%q gives %q, want %q", comments, got, want)
		}
	}
}

func TestAFieldThatIsANoticeStaysWhole(t *testing.T) {
	const text = "https://example.org/terms?id=7#credit, A /B Studio"
	for name, want := range map[string]string{"TIFFTAG_COPYRIGHT": text, "dc:rights": text, "license_url": text, "license_key": "", "source": ""} {
		if got := strings.Join(addField(nil, name, text), "\n"); got != want {
			t.Errorf("%s gives %q, want %q", name, got, want)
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
