// A model in C++20 of the part of Metal's library that Scarp's shaders use, after the Metal Shading Language Specification.
// Apple's compiler does not run on Linux. With these declarations a C++ compiler checks the syntax, names and types of
// translated shaders, and is as strict as Metal about mixed vector types and as_type. It does not check address spaces or attributes.
#include <type_traits>

#define kernel
#define vertex
#define fragment
#define device
#define thread
#define threadgroup
#define constant const

// Names that Metal reserves.
#pragma GCC poison half half3 half4 uchar ushort ulong ray_data object_data threadgroup_imageblock
#pragma GCC poison INFINITY NAN MAXFLOAT HUGE_VALF FLT_MAX FLT_MIN FLT_EPSILON INT_MAX INT_MIN UINT_MAX M_PI_F M_E_F assert

namespace metal {

using uint = unsigned;

template <class T, int N> struct vec;
template <class T, int N> std::integral_constant<int, N> count(const vec<T, N> &);
template <class T> requires std::is_arithmetic_v<T> std::integral_constant<int, 1> count(T);
template <class T> constexpr int components = decltype(count(*(T *)nullptr))::value;
template <class T> using same = std::type_identity_t<T>; // a parameter that takes no part in deduction

// Swizzles are static so that a vector can hold vectors. Nothing is linked.
#define FOURTH(s) static vec<T, 4> s##x, s##y, s##z, s##w;
#define THIRD(s) static vec<T, 3> s##x, s##y, s##z, s##w; FOURTH(s##x) FOURTH(s##y) FOURTH(s##z) FOURTH(s##w)
#define SECOND(s) static vec<T, 2> s##x, s##y, s##z, s##w; THIRD(s##x) THIRD(s##y) THIRD(s##z) THIRD(s##w)
#define OPERATOR(R, op) \
	friend R operator op(vec, vec) { return {}; } friend R operator op(vec, T) { return {}; } friend R operator op(T, vec) { return {}; }

template <class T, int N> struct vec {
	using mask = vec<bool, N>;
	T x, y, z, w;
	SECOND(x) SECOND(y) SECOND(z) SECOND(w)
	vec() = default;
	vec(T);
	template <class U> explicit vec(const vec<U, N> &);
	template <class... Parts> requires(sizeof...(Parts) > 1 && (components<Parts> + ...) == N) vec(Parts...);
	T &operator[](uint) const;
	vec operator-() const, operator~() const;
	mask operator!() const;
	OPERATOR(vec, +) OPERATOR(vec, -) OPERATOR(vec, *) OPERATOR(vec, /) OPERATOR(vec, %) OPERATOR(vec, &) OPERATOR(vec, |) OPERATOR(vec, ^)
	OPERATOR(mask, <) OPERATOR(mask, <=) OPERATOR(mask, >) OPERATOR(mask, >=) OPERATOR(mask, ==) OPERATOR(mask, !=)
	vec operator<<(vec<uint, N>) const, operator>>(vec<uint, N>) const;
	mask operator||(vec) const, operator&&(vec) const;
};

template <class T> struct packed : vec<T, 3> {
	using vec<T, 3>::vec;
	packed(vec<T, 3>);
};

template <int Columns, int Rows> struct matrix {
	using column = vec<float, Rows>;
	matrix() = default;
	template <class... Parts> requires(sizeof...(Parts) == Columns && (std::is_base_of_v<column, Parts> && ...)) matrix(Parts...);
	column &operator[](uint) const;
	matrix operator+(matrix) const, operator-(matrix) const, operator*(float) const;
	column operator*(vec<float, Columns>) const;
	template <int N> matrix<N, Rows> operator*(matrix<N, Columns>) const;
	friend vec<float, Columns> operator*(column, matrix) { return {}; }
	friend matrix operator*(float, matrix) { return {}; }
};

#define SIZES(T) using T##2 = vec<T, 2>; using T##3 = vec<T, 3>; using T##4 = vec<T, 4>; using packed_##T##3 = packed<T>;
SIZES(float) SIZES(int) SIZES(uint) SIZES(bool)
#define ROWS(C) using float##C##x2 = matrix<C, 2>; using float##C##x3 = matrix<C, 3>; using float##C##x4 = matrix<C, 4>;
ROWS(2) ROWS(3) ROWS(4)

// Functions are declared for each type, as Metal's are, so that mixed arguments are ambiguous.
#define ANY(T, Mask) T select(T, T, Mask);
#define NUMBER(T, Mask) ANY(T, Mask) T abs(T), min(T, T), max(T, T), clamp(T, T, T);
#define INTEGER(T, Mask) NUMBER(T, Mask) T clz(T), ctz(T), popcount(T), reverse_bits(T), extract_bits(T, uint, uint), insert_bits(T, T, uint, uint);
#define FLOAT(T, Mask) NUMBER(T, Mask) \
	T saturate(T), sign(T), floor(T), ceil(T), rint(T), trunc(T), fract(T), fmod(T, T), sqrt(T), rsqrt(T), exp(T), exp2(T), log(T), log2(T), pow(T, T); \
	T sin(T), cos(T), tan(T), asin(T), acos(T), atan(T), atan2(T, T), mix(T, T, T), step(T, T), smoothstep(T, T, T), fma(T, T, T); \
	T dfdx(T), dfdy(T), fwidth(T);
#define FUNCTIONS(n) FLOAT(float##n, bool##n) INTEGER(int##n, bool##n) INTEGER(uint##n, bool##n) ANY(bool##n, bool##n) bool all(bool##n), any(bool##n);
#define GEOMETRY(T) float dot(T, T), length(T), distance(T, T); T normalize(T), reflect(T, T), refract(T, T, float);
FUNCTIONS() FUNCTIONS(2) FUNCTIONS(3) FUNCTIONS(4)
GEOMETRY(float2) GEOMETRY(float3) GEOMETRY(float4)
float3 cross(float3, float3);
template <int C, int R> matrix<R, C> transpose(matrix<C, R>);
template <int N> float determinant(matrix<N, N>);
uint pack_float_to_unorm4x8(float4), pack_float_to_snorm4x8(float4), pack_float_to_unorm2x16(float2), pack_float_to_snorm2x16(float2);
float4 unpack_unorm4x8_to_float(uint), unpack_snorm4x8_to_float(uint);
float2 unpack_unorm2x16_to_float(uint), unpack_snorm2x16_to_float(uint);
void discard_fragment();

enum class mem_flags { mem_device, mem_threadgroup };
void threadgroup_barrier(mem_flags);

template <class T> struct atomic {
	atomic() = default;
	atomic(const atomic &) = delete;
};
using atomic_uint = atomic<uint>;
using atomic_int = atomic<int>;
enum memory_order { memory_order_relaxed };
template <class T> T atomic_load_explicit(const atomic<T> *, memory_order);
#define ATOMIC(name) template <class T> T atomic_##name##_explicit(atomic<T> *, same<T>, memory_order);
ATOMIC(store) ATOMIC(exchange) ATOMIC(fetch_add) ATOMIC(fetch_sub) ATOMIC(fetch_min) ATOMIC(fetch_max) ATOMIC(fetch_and) ATOMIC(fetch_or)

enum class access { sample, read, write };
enum class component { x, y, z, w };
struct sampler {};
struct level { explicit level(float); };
struct gradient2d { gradient2d(float2, float2); };

// Layer is one uint for an array, and nothing otherwise.
template <class Texel, class... Layer> struct texture {
	uint get_width(uint = 0) const, get_height(uint = 0) const, get_num_mip_levels() const, get_array_size() const;
	Texel read(uint2, Layer..., uint = 0) const;
	void write(Texel, uint2, Layer...) const;
	Texel sample(sampler, float2, Layer...) const, sample(sampler, float2, Layer..., level) const, sample(sampler, float2, Layer..., gradient2d) const;
	float4 gather(sampler, float2, Layer..., int2 = 0, component = component::x) const;
};
template <class T, access> using texture2d = texture<vec<T, 4>>;
template <class T, access> using texture2d_array = texture<vec<T, 4>, uint>;
template <class T, access> using depth2d = texture<T>;

} // namespace metal

// The translator writes these without a namespace.
using half2 = metal::vec<short, 2>;
using metal::float2, metal::int2, metal::uint2, metal::uint3, metal::uint4;

template <class T> constexpr int metal_bytes = sizeof(T);
template <class T, int N> constexpr int metal_bytes<metal::vec<T, N>> = sizeof(T) * (N == 3 ? 4 : N);
template <class T> constexpr int metal_bytes<metal::packed<T>> = sizeof(T) * 3;
template <class To, class From> requires(metal_bytes<To> == metal_bytes<From>) To as_type(From);
