//! Chooses vector instructions at run time.
//!
//! A kernel is written once, as plain loops over arrays. [`VectorPath::run`] has the compiler
//! build it once per path. This file holds the workspace's only `unsafe`; docs/performance.md
//! gives what it gains.

use std::fmt;

/// A set of instructions that this CPU is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VectorPath(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl VectorPath {
    /// What every CPU of the build's target has: SSE2 on x86-64, NEON on 64-bit Arm.
    pub const PORTABLE: Self = Self(Kind::Portable);

    /// The fastest path on this CPU.
    #[inline]
    pub fn best() -> Self {
        Self::fastest_first().next().unwrap_or(Self::PORTABLE)
    }

    /// Every path on this CPU, so that a test can try each one.
    pub fn available() -> Vec<Self> {
        Self::fastest_first().collect()
    }

    #[inline]
    fn fastest_first() -> impl Iterator<Item = Self> {
        let kinds = [
            // Asking for VBMI2 passes over the first CPUs with AVX-512, which slow down to use it.
            #[cfg(target_arch = "x86_64")]
            (is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512dq")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vbmi2"))
            .then_some(Kind::Avx512),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(Kind::Avx2),
            Some(Kind::Portable),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    /// Runs `kernel` with this path's instructions.
    ///
    /// Only inlined code gets them, so mark the closure and all that it calls `#[inline(always)]`.
    #[inline]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        match self.0 {
            Kind::Portable => kernel(),
            #[cfg(target_arch = "x86_64")]
            #[allow(unsafe_code)]
            // SAFETY: `with_avx2` needs only a CPU with AVX2. `Kind` is private, and
            // `fastest_first` alone hands out a `Kind::Avx2`, if it has detected that feature.
            Kind::Avx2 => unsafe { with_avx2(kernel) },
            #[cfg(target_arch = "x86_64")]
            #[allow(unsafe_code)]
            // SAFETY: likewise, `fastest_first` has detected each feature that this names. The
            // others that it enables are their prerequisites.
            Kind::Avx512 => unsafe { with_avx512(kernel) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vbmi2")]
fn with_avx512<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

impl fmt::Display for VectorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Kind::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => "avx512",
        })
    }
}
