// Mathematical constants.

const PI = 3.14159265;
