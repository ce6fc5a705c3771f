// Fills the layer cache, without locks and without compare-and-swap, which Metal's translator lacks.
#import render/shade/layer_cache

struct GrowingCacheBucket {
    tags: array<atomic<u32>, WAYS>,
    texels: array<vec2u, WAYS>,
}

struct GrowingLayerCache {
    settings: LayerCacheSettings,
    buckets: array<GrowingCacheBucket>,
}

@group(0) @binding(AT_LAYER_CACHE) var<storage, read_write> layer_cache: GrowingLayerCache;

// The tag of a way whose texel is not known. It is not 0, which marks a way that has never been used.
const SPOILT_TAG = STAMPS;

// Replaces the least recently used texel of the cell's bucket, unless all are in use in this frame.
fn insert_layers(cell: CacheCell, texel: vec2u) {
    let b = cell.bucket;
    let stamp = layer_cache.settings.stamp;
    let tags = vec4u(atomicLoad(&layer_cache.buckets[b].tags[0]), atomicLoad(&layer_cache.buckets[b].tags[1]),
        atomicLoad(&layer_cache.buckets[b].tags[2]), atomicLoad(&layer_cache.buckets[b].tags[3]));
    let ages = select((vec4u(stamp) - tags) % STAMPS, vec4u(STAMPS), tags == vec4u(0u));
    let ranks = ages * WAYS + vec4u(0u, 1u, 2u, 3u);
    let oldest = max(max(ranks.x, ranks.y), max(ranks.z, ranks.w));
    if oldest < WAYS || matching_way(tags, cell.tag) < WAYS {
        return;
    }
    // Only the first thread to exchange a tag gets the old one back, and it alone writes the texel.
    // A later thread with another cell has put its tag over that texel, and so takes it off again.
    let way = oldest % WAYS;
    let replaced = atomicExchange(&layer_cache.buckets[b].tags[way], cell.tag | stamp);
    if replaced == tags[way] {
        layer_cache.buckets[b].texels[way] = texel;
    } else if replaced != (cell.tag | stamp) {
        atomicStore(&layer_cache.buckets[b].tags[way], SPOILT_TAG | stamp);
    }
}
