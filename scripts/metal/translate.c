// Translates WGSL on standard input to the Metal Shading Language, with the translator that a Mac would use:
// naga 0.19, inside the binding's libwgpu_native.a. The library has no C interface to naga, so this calls its Rust functions,
// whose names and layouts are valid only for the x86-64 Linux archive of cogentcore/webgpu v0.23.0.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Storage for any Rust value that is used here. A Result starts with a Vec or a String of its larger variant,
// and an impossible capacity marks the smaller variant, which follows it.
typedef struct {
	uint64_t capacity;
	const char *text;
	size_t length;
	uint64_t rest[128];
} value;

static bool is_smaller(const value *result) { return result->capacity == (uint64_t)1 << 63; }

// naga::back::msl::Options.
typedef struct {
	uint64_t no_inline_samplers[3], no_bindings[3];
	uint8_t version[2];
	bool spirv_cross_compatible, fake_missing_bindings, zero_workgroup_memory;
	uint8_t index_policy, buffer_policy, image_load_policy, image_store_policy, binding_array_policy;
} msl_options;

enum { read_zero_skip_write = 1, unchecked = 2 }; // naga::proc::BoundsCheckPolicy
enum { all_validations = 0x3f, default_capabilities = 0 };

void parse(value *module, const char *source, size_t length) __asm__("_ZN4naga5front4wgsl9parse_str17h99c8ce301b7c2cc0E");
void new_validator(value *validator, uint8_t flags, uint16_t capabilities) __asm__("_ZN4naga5valid9Validator3new17h2db6cd9123a945bcE");
void validate(value *info, value *validator, const value *module) __asm__("_ZN4naga5valid9Validator8validate17h8609ba123490a935E");
void write_msl(value *msl, const value *module, const void *info, const msl_options *options, const bool *force_point_size)
	__asm__("_ZN4naga4back3msl12write_string17h65b7040c0f11d0beE");

static int fail(const char *step) {
	fprintf(stderr, "the shader cannot be %s\n", step);
	return 1;
}

int main(void) {
	static char source[8 << 20]; // Scarp's limit for a WGSL file
	value module, validator, info, msl;
	parse(&module, source, fread(source, 1, sizeof source, stdin));
	if (is_smaller(&module)) return fail("parsed");
	new_validator(&validator, all_validations, default_capabilities);
	validate(&info, &validator, &module);
	if (!is_smaller(&info)) return fail("validated");

	// As wgpu's Metal back end sets them on macOS 12, but for the bindings, which it takes from a pipeline's layout.
	const msl_options options = {
		.no_inline_samplers = {0, 8, 0}, .version = {2, 4}, .fake_missing_bindings = true, .zero_workgroup_memory = true,
		.index_policy = read_zero_skip_write, .buffer_policy = read_zero_skip_write, .image_load_policy = read_zero_skip_write,
		.image_store_policy = unchecked, .binding_array_policy = unchecked,
	};
	write_msl(&msl, &module, &info.text, &options, &(bool){false});
	if (is_smaller(&msl)) return fail("written as MSL");
	return fwrite(msl.text, 1, msl.length, stdout) != msl.length;
}
