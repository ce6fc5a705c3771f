package wasmpack

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// This file edits the runtime's table of functions, pclntab. Its layout is internal to Go: see pcHeader and moduledata in
// runtime/symtab.go, _func in runtime/runtime2.go, and internal/abi/symtab.go. A module from another release is left as it is.
const knownRelease = "go1.26"

// pclntabMagic starts the header: the format's number, two bytes of padding, the size of an instruction and that of a pointer.
const pclntabMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Words of the header. From the names on they are offsets from its start, and the tables lie in that order.
const (
	headerFunctionCount = 1
	headerNames         = 4
	headerUnits         = 5 // each compilation unit's files, followed by the files' names
	headerPCTables      = 7
	headerFunctions     = 8
)

// Words of moduledata: findfunctab, the range of program counters, and the functions' data, gofunc.
const moduleBuckets, moduleMinPC, moduleMaxPC, moduleFuncdata = 19, 20, 21, 40

// Fields of a function's record, as offsets in bytes. The record is followed by the offsets of its pcdata and then its funcdata.
const (
	functionName          = 4
	functionStackSizes    = 16 // this and the next two are offsets of tables of values by program counter
	functionFiles         = 20
	functionLines         = 24
	functionPCDataCount   = 28
	functionUnit          = 32
	functionStartLine     = 36
	functionID            = 40 // a byte; 0 unless the runtime treats the function specially
	functionFuncdataCount = 43 // a byte
	functionSize          = 44
)

const (
	pcdataUnsafePoints                       = 0 // for asynchronous preemption, which WebAssembly lacks
	pcdataInlineIndex, pcdataLiveArguments   = 2, 3
	funcdataArguments, funcdataLiveArguments = 5, 6
	funcdataInlineTree                       = 3
	noFuncdata                               = 1<<32 - 1

	inlinedCallSize, inlinedCallName = 16, 4 // of an entry of an inline tree, and the offset of its name
)

// record is a part of a module's memory, as 32-bit fields.
type record []byte

func (r record) get(offset int) int { return int(binary.LittleEndian.Uint32(r[offset:])) }

func (r record) set(offset, value int) { binary.LittleEndian.PutUint32(r[offset:], uint32(value)) }

// shortenTracebacks erases what only a traceback reads: files, line numbers, inlined calls, arguments, and the type arguments in names.
// A traceback still names each function that has a frame. It returns the memory as it was unless it finds the tables that it expects.
func shortenTracebacks(original []byte) (memory []byte) {
	defer func() {
		if recover() != nil { // an offset is out of range
			memory = original
		}
	}()
	memory = bytes.Clone(original)
	word := func(address, i int) int { return int(binary.LittleEndian.Uint64(memory[address+i*wordSize:])) }
	header := bytes.Index(memory, []byte(pclntabMagic))
	if header < 0 {
		return original
	}
	at := func(i int) int { return header + word(header, i) }
	// The first two words of moduledata point to the header and to the names.
	module := bytes.Index(memory, binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(header)), uint64(at(headerNames))))
	if module < 0 {
		return original
	}
	s := shortener{
		names: newCompactor(memory[at(headerNames):at(headerUnits)]), pcTables: newCompactor(memory[at(headerPCTables):at(headerFunctions)]),
		funcdata: memory[word(module, moduleFuncdata):], inlineTrees: map[int]inlineTree{},
	}
	functions := record(memory[at(headerFunctions):]) // pairs of an entry point and the offset of a record
	for i := range word(header, headerFunctionCount) {
		s.shorten(functions[functions.get(8*i+4):])
	}
	for _, tree := range s.inlineTrees {
		tree.shorten()
	}
	clear(memory[at(headerUnits):at(headerPCTables)])
	s.names.finish()
	s.pcTables.finish()
	coarsenBuckets(memory[word(module, moduleBuckets):], word(module, moduleMaxPC)-word(module, moduleMinPC))
	return memory
}

// coarsenBuckets rounds down the indexes from which the runtime searches for a program counter's function. Long runs of equal buckets compress to nothing.
func coarsenBuckets(buckets record, counters int) {
	const bucketCounters, bucketSize, longestSearch = 4096, 20, 16
	for at := 0; at < counters/bucketCounters*bucketSize; at += bucketSize {
		first := buckets.get(at)
		clear(buckets[at:][:bucketSize])
		buckets.set(at, first-first%longestSearch)
	}
}

type shortener struct {
	names, pcTables *compactor
	funcdata        []byte
	inlineTrees     map[int]inlineTree // by their offsets, since functions can share one
}

func (s *shortener) shorten(f record) {
	name := s.names.old[f.get(functionName):]
	name = name[:bytes.IndexByte(name, 0)+1]
	if open, end := bytes.IndexByte(name, '['), bytes.LastIndexByte(name, ']'); open >= 0 && end > open {
		name = slices.Concat(name[:open+1], name[end:]) // the runtime prints dots between them anyway
	}
	f.set(functionName, s.names.keep(name))
	for _, field := range []int{functionFiles, functionLines, functionUnit, functionStartLine} {
		f.set(field, 0)
	}
	// To decide whether a deferred call may recover, the runtime looks into wrappers for the calls that they have inlined.
	needsInlining := f[functionID] != 0
	pcdata, count := f[functionSize:], f.get(functionPCDataCount)
	if funcdata := pcdata[4*count:]; f[functionFuncdataCount] > funcdataInlineTree && count > pcdataInlineIndex {
		if offset := funcdata.get(4 * funcdataInlineTree); offset != noFuncdata {
			_, last := s.pcTable(pcdata.get(4 * pcdataInlineIndex))
			size := max(len(s.inlineTrees[offset].calls), (last+1)*inlinedCallSize)
			s.inlineTrees[offset] = inlineTree{s.funcdata[offset:][:size], s.inlineTrees[offset].needed || needsInlining}
		}
		if !needsInlining {
			funcdata.set(4*funcdataInlineTree, noFuncdata)
		}
	}
	for i := funcdataArguments; i <= min(funcdataLiveArguments, int(f[functionFuncdataCount])-1); i++ {
		pcdata.set(4*(count+i), noFuncdata)
	}
	s.keepPCTable(f, functionStackSizes)
	for i := range count {
		if i == pcdataUnsafePoints || i == pcdataLiveArguments || i == pcdataInlineIndex && !needsInlining {
			pcdata.set(4*i, 0)
		}
		s.keepPCTable(pcdata, 4*i)
	}
}

func (s *shortener) keepPCTable(r record, field int) {
	if table, _ := s.pcTable(r.get(field)); table != nil {
		r.set(field, s.pcTables.keep(table))
	}
}

// pcTable returns the table at an offset, which is 0 for none, and its greatest value. A table is pairs of changes
// to the value, which starts at -1, and to the program counter. It ends at a change of 0 that is not the first.
func (s *shortener) pcTable(offset int) (table []byte, greatest int) {
	if offset == 0 {
		return nil, -1
	}
	table, greatest = s.pcTables.old[offset:], -1
	size := 0
	for value := -1; size == 0 || table[size] != 0; {
		change, valueBytes := binary.Varint(table[size:])
		_, pcBytes := binary.Uvarint(table[size+valueBytes:])
		value += int(change)
		size, greatest = size+max(valueBytes+pcBytes, 1), max(greatest, value)
	}
	return table[:size+1], greatest
}

// inlineTree is the calls that a function has inlined.
type inlineTree struct {
	calls  record
	needed bool
}

// shorten erases the tree or, if it is needed, only the names in it.
func (t inlineTree) shorten() {
	if !t.needed {
		clear(t.calls)
	}
	for at := 0; at < len(t.calls); at += inlinedCallSize {
		t.calls.set(at+inlinedCallName, 0)
	}
}

// compactor rewrites a table with only the entries that are kept, each once. The offset 0 means no entry.
type compactor struct {
	old, kept []byte
	offsets   map[string]int
}

func newCompactor(table []byte) *compactor { return &compactor{table, []byte{0}, map[string]int{}} }

// keep returns an entry's new offset.
func (c *compactor) keep(entry []byte) int {
	if _, known := c.offsets[string(entry)]; !known {
		c.offsets[string(entry)], c.kept = len(c.kept), append(c.kept, entry...)
	}
	return c.offsets[string(entry)]
}

func (c *compactor) finish() {
	clear(c.old[len(c.kept):])
	copy(c.old, c.kept)
}
