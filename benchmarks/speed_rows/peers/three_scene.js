// Draws the animation that speed_rows/animation.py wrote: instanced meshes, one shadow map and bloom.
// It has no sky, ground texture, mirror, occlusion, lines or smoothing of edges, all of which our side draws.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";

const RECORD = 17; // floats an instance: a matrix and its glow

const { size, shadowSize, meshes, moments } = await (await fetch("animation.json")).json();
const records = new Float32Array(await (await fetch("instances.bin")).arrayBuffer());
const gltf = await new GLTFLoader().loadAsync("set.glb");

const renderer = new THREE.WebGLRenderer({ depth: false, powerPreference: "high-performance" });
renderer.setSize(...size);
renderer.shadowMap.enabled = true;
renderer.toneMapping = THREE.ACESFilmicToneMapping;

const scene = new THREE.Scene().add(gltf.scene);
const air = gltf.scene.userData;
scene.background = new THREE.Color(...air.sky_colour);
scene.fog = new THREE.FogExp2(scene.background, air.fog_density);
const [camera, key, lamp, ground] = ["camera", "key", "lamp", "ground"].map((name) => scene.getObjectByName(name));
scene.add(camera, key, key.target, lamp);
if (ground) Object.assign(ground, { receiveShadow: true, renderOrder: 1 });
key.castShadow = true;
key.shadow.mapSize.set(...shadowSize);
key.shadow.normalBias = 0.1;

const pieces = [];
for (const [index, { casts }] of Object.entries(meshes)) {
  const most = Math.max(...moments.map(({ runs }) => runs[index]?.all ?? 0));
  const matrices = new THREE.InstancedBufferAttribute(new Float32Array(16 * most), 16).setUsage(THREE.DynamicDrawUsage);
  const glows = new THREE.InstancedBufferAttribute(new Float32Array(3 * most), 3).setUsage(THREE.DynamicDrawUsage);
  const piece = { index, matrices, glows, group: new THREE.Group() };
  (await gltf.parser.getDependency("mesh", Number(index))).traverse(({ geometry, material }) => {
    if (!geometry) return;
    // What glows needs no lighting, and takes its brightness from its instance.
    const glowing = material.name === "glow";
    const color = material.emissive.clone().multiplyScalar(material.emissiveIntensity);
    const part = new THREE.InstancedMesh(geometry, glowing ? new THREE.MeshBasicMaterial({ color }) : material, most);
    Object.assign(part, { instanceMatrix: matrices, castShadow: casts, receiveShadow: !glowing, frustumCulled: false });
    if (glowing) part.instanceColor = glows;
    // Instances come culled: first those that the camera sees, then those that only cast a shadow.
    part.onBeforeShadow = () => (part.count = piece.run.all);
    part.onBeforeRender = () => (part.count = piece.run.seen);
    piece.group.add(part);
  });
  scene.add(piece.group);
  pieces.push(piece);
}

const composer = new EffectComposer(renderer);
const output = new OutputPass();
// Video has its top row first. Turning the picture over here is free.
output.material.vertexShader = output.material.vertexShader.replace("vUv = uv;", "vUv = vec2(uv.x, 1.0 - uv.y);");
for (const pass of [new RenderPass(scene, camera), new UnrealBloomPass(new THREE.Vector2(...size), 0.3, 0.4, 1), output]) {
  composer.addPass(pass);
}

function pose(moment) {
  new THREE.Matrix4().fromArray(moment.camera).decompose(camera.position, camera.quaternion, camera.scale);
  camera.fov = moment.fov;
  camera.updateProjectionMatrix();
  lamp.position.fromArray(moment.lamp);
  const [across, above, deep] = moment.shadowExtent;
  key.target.position.fromArray(moment.shadowCentre);
  key.position.fromArray(moment.towardKey).multiplyScalar(deep).add(key.target.position);
  Object.assign(key.shadow.camera, { left: -across, right: across, bottom: -above, top: above, far: 2 * deep });
  key.shadow.camera.updateProjectionMatrix();
  for (const piece of pieces) {
    const run = (piece.run = moment.runs[piece.index]);
    piece.group.visible = Boolean(run);
    for (let instance = 0; instance < run?.all; instance++) {
      const start = (run.first + instance) * RECORD;
      piece.matrices.array.set(records.subarray(start, start + 16), 16 * instance);
      piece.glows.array.fill(records[start + 16], 3 * instance, 3 * instance + 3);
    }
    piece.matrices.needsUpdate = piece.glows.needsUpdate = true;
  }
}

const gl = renderer.getContext();
const pixels = new Uint8Array(4 * size[0] * size[1]);

function draw(moment) {
  pose(moment);
  composer.render();
  gl.readPixels(0, 0, ...size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return new Blob([pixels]); // Chromium posts a blob far faster than an array
}

/** Compiles the shaders, and names the renderer. */
export async function warmUp() {
  await renderer.compileAsync(scene, camera);
  draw(moments[0]);
  return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
}

/** Posts every frame in order, each while the next is drawn. */
export async function film() {
  let posting;
  for (const moment of moments) {
    const body = draw(moment);
    await posting;
    posting = fetch("frame", { method: "POST", body });
  }
  await posting;
  return moments.length;
}
