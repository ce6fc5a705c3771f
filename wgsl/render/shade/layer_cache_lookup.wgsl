// Reads the layer cache. With STAMPS_HITS it also marks the texels that are found, which keeps them from being replaced.
#import render/shade/layer_cache

struct CacheBucket {
    tags: array<u32, WAYS>,
    texels: array<vec2u, WAYS>,
}

struct LayerCache {
    settings: LayerCacheSettings,
    buckets: array<CacheBucket>,
}

#if STAMPS_HITS
@group(0) @binding(AT_LAYER_CACHE) var<storage, read_write> layer_cache: LayerCache;
#else
@group(0) @binding(AT_LAYER_CACHE) var<storage, read> layer_cache: LayerCache;
#endif

struct CacheEntry {
    found: bool,
    texel: vec2u, // see layer_cache_texel.wgsl
}

fn look_up_layers(position: vec3f) -> CacheEntry {
    let cell = cache_cell(layer_cache.settings, position);
    let tags = layer_cache.buckets[cell.bucket].tags;
    let way = matching_way(vec4u(tags[0], tags[1], tags[2], tags[3]), cell.tag);
    if way == WAYS {
        return CacheEntry();
    }
#if STAMPS_HITS
    // Nothing is inserted during this dispatch, so all threads that write this word write the same, and change only its stamp.
    layer_cache.buckets[cell.bucket].tags[way] = cell.tag | layer_cache.settings.stamp;
#endif
    return CacheEntry(true, layer_cache.buckets[cell.bucket].texels[way]);
}
