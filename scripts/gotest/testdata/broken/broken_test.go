package broken

var _ = undeclaredName
