// The timed output: 4 bytes, as for a triangle's number. It is a constant, so that the baseline pays nothing to find that number.
layout(location = 0) out float word;

void main() {
    word = 1.0;
}
